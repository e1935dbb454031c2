import io

import pytest
from django.core.management import CommandError, call_command

from campaign.hall import demo
from campaign.hall.management.base import DataCommand
from campaign.models import Campaign
from tests.hall.roster.sheets import CLEAN, EXAMPLES, SAMPLES

ROSTER = EXAMPLES / "roster.csv"


@pytest.fixture
def run(db, monkeypatch):
    """In this process, where the test's database is already migrated."""
    monkeypatch.setattr(DataCommand, "prepare", lambda self, **options: None)

    def run(*arguments):
        call_command("import", *map(str, arguments), stdout=(said := io.StringIO()), stderr=said)
        return said.getvalue()

    return run


def test_a_dry_run_prints_the_roster_and_makes_no_data_folder(server):
    assert server.run("import", ROSTER, "--dry-run").stdout == CLEAN
    assert not server.data.exists()


@pytest.mark.thorough
def test_a_faulty_roster_fails_with_its_cause(server, tmp_path):
    (sheet := tmp_path / "cast.csv").write_text("House,Player\n,Ann")

    done = server.run("import", sheet, check=False)

    assert (done.returncode, done.stdout) == (1, "")
    assert "Row 2: Ann has no House" in done.stderr


def test_a_dry_run_on_a_campaign_says_what_would_change_and_changes_nothing(run, game):
    before = game.state()

    said = run(ROSTER, "--campaign", "spring", "--dry-run", "--yes")

    assert "This would make 8 new seats" in said
    assert game.state() == before


def test_the_only_campaign_need_not_be_named(run, game):
    assert "spring: The roster was imported" in run(ROSTER, "--yes")
    assert game.campaign.players.count() == 15


def test_a_question_stops_it_and_names_the_flag_that_answers(run):
    arguments = SAMPLES / "house-prefix.csv", "--campaign", "winter"

    with pytest.raises(CommandError, match=r"Row 5: .*\n.*same.*\n  --answer slip:Raeith=new"):
        run(*arguments)

    assert not Campaign.objects.filter(slug="winter").exists()
    assert "2 new Houses" in run(*arguments, "--answer", "slip:Raeith=new")


def test_yes_takes_the_likely_answers_and_says_which(run):
    said = run(SAMPLES / "house-prefix.csv", "--campaign", "winter", "--yes")

    assert "Taken as: Yes, it is House Raieth." in said
    assert "1 new House and 4 new seats" in said


@pytest.mark.thorough
def test_the_backup_before_an_import_holds_the_cast_as_it_was(server, tmp_path):
    (late := tmp_path / "late.csv").write_text("House,Player\nAshgrove,Ann")
    server.run("import", ROSTER)
    server.run("import", late)

    server.run("restore", max((server.data / "backups").glob("*before-import*")))

    assert server.query("SELECT count(*) FROM campaign_player") == [(8,)]


def test_the_practice_campaign_is_never_assumed(run):
    Campaign.objects.update(slug=demo.SLUG)

    assert "Made the campaign “roster”" in run(ROSTER)


def test_one_of_several_campaigns_must_be_named(run, autumn):
    with pytest.raises(CommandError, match="several campaigns: autumn and spring"):
        run(ROSTER)


def test_a_new_slug_founds_a_campaign(run):
    run(ROSTER, "--campaign", "winter-war")

    assert Campaign.objects.get(slug="winter-war", name="Winter War").players.count() == 8


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([EXAMPLES / "missing.csv"], "Cannot read .*missing.csv"),
        ([ROSTER, "--campaign", "no spaces"], "letters, digits and hyphens"),
        ([ROSTER, "--answer", "row:99=new"], "Nothing here is answered by row:99=new"),
    ],
)
def test_a_mistyped_argument_is_explained(run, arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments)


def test_an_unusual_encoding_is_printed_by_a_dry_run_and_asked_about_by_an_import(run, game):
    sheet = SAMPLES / "mac-roman-odd.csv"

    assert "Are these spelt rightly? François Roy, Hélène Roux" in run(sheet, "--dry-run")
    with pytest.raises(CommandError, match="--answer encoding=mac-roman  Mac Roman"):
        run(sheet)
    assert "The roster was imported" in run(sheet, "--answer", "encoding=mac-roman", "--yes")


def test_a_script_can_name_an_encoding_that_this_file_does_not_need(run):
    assert run(ROSTER, "--dry-run", "--answer", "encoding=cp1252") == CLEAN
