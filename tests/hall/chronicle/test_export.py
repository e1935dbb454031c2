import csv
import errno
import io
from datetime import datetime
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook

from campaign.hall.chronicle import export
from campaign.hall.storage import schema
from campaign.models import Battle
from campaign.rules.battles import Army
from campaign.rules.tokens import Tokens
from campaign.services import awards, setup
from campaign.services.battlefield import orders
from jousts.models import Duel
from jousts.services import duels
from tests.hall.chronicle.reading import enter_late, ride_out

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1"]


@pytest.fixture
def run(game, monkeypatch):
    """`tiltyard export`, on the test's own database."""
    monkeypatch.setattr(schema, "upgrade", lambda: None)
    return lambda output, slug="spring": call_command(
        "export", "--campaign", slug, "--output", str(output), stdout=io.StringIO()
    )


def sheets(content):
    found = {}
    for sheet in load_workbook(io.BytesIO(content)):
        headings, *rows = sheet.values
        found[sheet.title] = [dict(zip(headings, row, strict=True)) for row in rows]
    return found


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_the_workbook_holds_the_campaign_with_numbers_as_numbers(game, control, organiser):
    game.to_the_lists()
    ride_out(game, game.start(1))
    orders.order(control, orders.Plan(game.saltmarsh, game.corvane), [game.wren])
    battle = game.campaign.actions.last().about_id
    game.close(Battle.objects.get(pk=battle), Army.ATTACK, {}, game.wren)
    game.advance_to("dawn")
    enter_late(game)

    book = sheets(organiser.get(game.url("history/campaign.xlsx")).content)

    assert list(book) == ["Standings", "Ledger", "Bouts", "Battles", "History", "Regions", "Duels"]
    fen = {"Region": "Fen", "Holder": "Jérôme", "House": "Ashgrove"}
    assert fen | {"Home": "Ashgrove", "Borders": None} in book["Regions"]
    assert {row["Name"]: row["Standing"] for row in book["Standings"]}["Søren"] == -1
    assert [(row["Round"], row["Victor"], row["Passes"]) for row in book["Bouts"]] == [
        (1, "Maud", 2),
        (1, "Piers", 0),
    ]
    assert [(row["Attackers"], row["Victor"]) for row in book["Battles"]] == [("Wren", "attack")]
    assert len(book["History"]) == game.campaign.actions.count()
    assert (book["History"][-1]["Round"], book["History"][-1]["Recorded in round"]) == (1, 2)
    assert isinstance(book["Ledger"][0]["Time"], datetime)


def test_the_csv_is_marked_for_excel_and_adds_up_to_the_purses(game, laptop):
    game.to_the_lists()
    game.win(2)

    content = laptop.get(game.url("history/ledger.csv")).content

    lines = rows(content)
    net = sum(int(n["Renown"]) * ((n["To"] == "Søren") - (n["From"] == "Søren")) for n in lines)
    assert content.startswith(b"\xef\xbb\xbf")
    assert net == game.purse(game.soren)[0]
    assert lines[0]["From: renown after"] == "-3"


def test_text_that_looks_like_a_formula_stays_text(game, control):
    setup.edit(control, game.wren, {"name": "=Wren"})
    for reason in [*FORMULAS, "#REF!"]:
        awards.award(control, [game.wren], Tokens(1), reason)

    book = load_workbook(io.BytesIO(export.workbook(game.campaign)))
    lines = rows(export.ledger(game.campaign))[-7:-1]

    cells = [cell for sheet in book for row in sheet for cell in row]
    assert {"=Wren", "=1+1", "#REF!"} <= {cell.value for cell in cells}
    assert not {"f", "e"} & {cell.data_type for cell in cells}
    assert [(n["To"], n["Reason"]) for n in lines] == [("'=Wren", f"'{f}") for f in FORMULAS]


def test_characters_that_xlsx_forbids_are_replaced(game, control):
    awards.award(control, [game.wren], Tokens(1), "A\x0bfeast\uffff")

    ledger = sheets(export.workbook(game.campaign))["Ledger"]

    assert ledger[-1]["Reason"] == "A\ufffdfeast\ufffd"


def test_no_code_or_link_is_exported(game):
    everything = str(sheets(export.workbook(game.campaign)))

    assert "Maud" in everything
    assert not any(
        p.code in everything or p.link in everything for p in game.campaign.players.all()
    )


def test_the_command_writes_what_the_files_ending_asks_for(run, tmp_path):
    run(tmp_path / "spring.XLSX")
    run(tmp_path / "spring.csv")

    assert len(sheets((tmp_path / "spring.XLSX").read_bytes())["Ledger"]) == 7
    assert len(rows((tmp_path / "spring.csv").read_bytes())) == 7


@pytest.mark.parametrize(
    ("output", "slug", "sentence"),
    [
        ("a.pdf", "spring", "must end in .xlsx"),
        ("a.csv", "winter", "no campaign “winter”. This data folder has spring"),
        ("missing/a.csv", "spring", "Cannot write"),
    ],
)
def test_the_command_says_what_is_wrong(run, tmp_path, output, slug, sentence):
    with pytest.raises(CommandError, match=sentence):
        run(tmp_path / output, slug)

    assert list(tmp_path.iterdir()) == []


def test_a_full_disk_leaves_the_last_export_as_it_was(run, tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("Half")
        raise OSError(errno.ENOSPC, "No space left on device")

    (target := tmp_path / "spring.csv").write_text("Yesterday's")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)

    with pytest.raises(CommandError, match="No space left"):
        run(target)

    assert [path.read_text() for path in tmp_path.iterdir()] == ["Yesterday's"]


def test_the_history_says_which_action_took_back_an_award_or_a_duel(game, control, laptop):
    game.advance()
    duel = Duel.objects.get(pk=duels.call_between(control, game.maud, game.soren).about_id)
    result = game.fight_duel(duel, game.maud, Tokens(1))
    award = awards.award(control, [game.maud], Tokens(11), "A speech")
    takings = game.void(duel), game.void(award)

    rows = sheets(laptop.get(game.url("history/campaign.xlsx")).content)["History"]

    marked = {row["Action"]: by for row in rows if (by := row["Put right by action"])}
    assert marked == {result.revision: takings[0].revision, award.revision: takings[1].revision}
