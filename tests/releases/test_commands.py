"""Each released command and flag has its effect. A test here may be added to, but not relaxed."""

import csv
import json
import re
import shlex
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from tests.hosting.waiting import until
from tests.releases import reading
from tests.releases.client import Client
from tests.releases.reading import losses

pytestmark = pytest.mark.thorough

ROSTER = """\
house,player,character,region,alliance,renown,infamy
Ashgrove,Player One,Maud,Millford,The North,4,2
"""
RIDER = {"fighting": 4, "spears": 1, "animal_handling": 3, "ride": 1, "endurance": 3}
MODIFIERS = {"fighting_mod": 1, "passive_mod": 2, "seat_mod": -1, "damage_mod": 1, "health_mod": 2}
TILT = {
    "riders": [
        RIDER | MODIFIERS | {"name": "Maud", "strength": 2, "armour": 3, "manoeuvre": "braced"},
        RIDER | {"name": "Piers", "breath": False},
    ],
    "rulings": {"passes": 1, "damage_rank": "fighting"},
}
DICE = [[{"manoeuvre": "aggressive", "strike": [4, 4, 3, 3]}, {"strike": 5, "seat": "1 1 2 1"}]]


def written(path, content):
    path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return path


def slugs(server):
    return [slug for (slug,) in server.query("SELECT slug FROM campaign_campaign ORDER BY id")]


@pytest.mark.parametrize("opens_browser", [True, False])
def test_serve_listens_where_it_is_told_and_opens_a_browser_unless_told_not_to(
    game, tmp_path, opens_browser
):
    opened = tmp_path / "opened"
    note = f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])"
    environment = game.environment | {"BROWSER": shlex.join([sys.executable, "-c", note, "%s"])}
    flags = ["--host", "127.0.0.1", "--port", str(game.port)]
    flags += [] if opens_browser else ["--no-browser"]

    command = [*game.program, "serve", *flags]
    game.process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
    link = next(line.split()[-1] for line in game.process.stdout if "/welcome/" in line)

    assert urlsplit(link).netloc == f"127.0.0.1:{game.port}"
    assert Client(game).post(urlsplit(link).path, {"name": "Ada"}).status == 302
    if opens_browser:
        until(lambda: opened.exists() and opened.read_text() == link)
    assert opened.exists() == opens_browser


def test_serve_with_demo_makes_the_practice_campaign(game):
    game.start("--demo")

    assert Client(game).get("/c/practice/herald").status == 200


def test_link_prints_a_control_sign_in_for_the_port(game):
    game.start()
    client = Client(game)

    link = urlsplit(game.run("link", "--port", game.port).stdout.strip())
    client.post(link.path, {"name": "Dot"})

    assert link.port == game.port
    assert client.get("/control").status == 200


def test_demo_plays_as_many_players_and_rounds_as_asked_and_follows_its_seed(game):
    def history(slug, seed):
        game.run("demo", "--campaign", slug, "--players", 4, "--rounds", 1, "--seed", seed)
        its = "campaign_id = (SELECT id FROM campaign_campaign WHERE slug = ?)"
        assert game.query(f"SELECT count(*) FROM campaign_player WHERE {its}", slug) == [(4,)]
        assert game.query(f"SELECT max(number) FROM campaign_round WHERE {its}", slug) == [(2,)]
        return game.query(f"SELECT kind FROM campaign_action WHERE {its} ORDER BY id", slug)

    assert history("first", 7) == history("again", 7) != history("other", 8)


def test_import_reads_a_roster_into_the_campaign_unless_it_is_a_dry_run(game, tmp_path):
    roster = written(tmp_path / "roster.csv", ROSTER)

    trial = game.run("import", roster, "--campaign", "summer", "--dry-run")
    assert next(csv.DictReader(trial.stdout.splitlines()))["character"] == "Maud"
    assert "summer" not in slugs(game)

    game.run("import", roster, "--campaign", "summer")
    game.start()
    standings = json.loads(Client(game).get("/api/v1/campaigns/summer/standings").body)
    expected = {"name": "Maud", "house": "Ashgrove", "alliance": "The North", "standing": 2}
    assert standings["players"][0].items() >= expected.items()


def test_import_takes_answers_to_its_questions(server, tmp_path):
    roster = written(tmp_path / "roster.csv", ROSTER + "Ashgrove,Player Two,Piers,Fen,,3,3\n")

    server.run("import", roster, "--answer", "row:2=leave-out", "--yes")

    assert server.query("SELECT name FROM campaign_player") == [("Piers",)]


def test_export_writes_the_workbook_and_the_ledger_that_the_release_gave(game, release, tmp_path):
    game.environment["TZ"] = "UTC"

    for name, kind in (("campaign.xlsx", "spreadsheet"), ("ledger.csv", "csv")):
        game.run("export", "--campaign", "spring", "--output", tmp_path / name)

        today = reading.content((tmp_path / name).read_bytes(), kind)
        was = release.stored["answers"][f"/c/spring/history/{name}"]
        assert list(losses(was, today, name)) == []


def test_restore_brings_back_what_backup_kept(game, tmp_path):
    before = slugs(game)
    game.run("backup", tmp_path / "game.sqlite3")
    game.run("import", written(tmp_path / "roster.csv", ROSTER), "--campaign", "summer")

    game.run("restore", tmp_path / "game.sqlite3")

    assert slugs(game) == before


def test_verify_fails_only_when_a_ledger_does_not_add_up(game):
    assert game.run("verify", check=False).returncode == 0

    game.query("UPDATE campaign_purse SET renown = renown + 1")

    assert game.run("verify", check=False).returncode == 1


def test_tilt_rides_the_dice_in_its_file_in_each_format(server, tmp_path):
    file = written(tmp_path / "tilt.json", TILT | {"passes": DICE})
    runs = [
        {"total": 17, "degrees": 1, "unhorsed": False, "health": 11},
        {"total": 5, "degrees": 0, "unhorsed": True, "health": 0},
    ]

    ride = json.loads(server.run("tilt", file, "--format", "json").stdout)
    text, markdown, bbcode = (
        server.run("tilt", file, "--format", name).stdout for name in ("text", "markdown", "bbcode")
    )

    assert list(losses({"victor": 0, "passes": [runs]}, ride, "ride")) == []
    assert "Maud" in text
    assert "**" in markdown
    assert "[b]" in bbcode


def test_tilt_rolls_the_same_dice_for_the_same_seed(server, tmp_path):
    file = written(tmp_path / "tilt.json", TILT)

    first, again, other = (server.run("tilt", file, "--seed", n).stdout for n in (7, 7, 8))

    assert first == again != other


def test_tilt_works_out_the_same_odds(server, tmp_path):
    file = written(tmp_path / "tilt.json", TILT)

    odds = json.loads(server.run("tilt", file, "--odds", "--format", "json").stdout)

    assert [*odds["win"], odds["draw"]] == pytest.approx([0.5846856494, 0.4153143506, 0], abs=1e-8)


def test_the_program_gives_its_version_and_names_its_commands(server, release):
    usage = server.run("--help").stdout

    assert re.match(r"\d+\.\d+", server.run("--version").stdout)
    assert [name for name in release.interface["commands"] if name not in usage] == []
