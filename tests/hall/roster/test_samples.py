"""Cast lists as organisers make them."""

import pytest

from campaign.hall.roster.answers import Answers
from campaign.hall.roster.reading import Roster
from campaign.rules.refusal import Refusal
from tests.hall.roster.sheets import asked, grid, read, sample, seats

ANN, BEN = ("Ashgrove", "Ann Reed", "Governor"), ("Ashgrove", "Ben Cole", "Heir")
CY, DI = ("Brackwater", "Cy Dunn", "Governor"), ("Brackwater", "Di Frost", "Heir")

CLEAR = {
    "first-last.csv": [ANN, BEN, CY],
    "name-surname.csv": [
        ("Ashgrove", "Ann Reed", ""),
        ("Ashgrove", "Ann Cole", ""),
        ("Brackwater", "Cy Dunn", ""),
    ],
    "plural.csv": [ANN],
    "form-your-name.csv": [ANN, BEN],
    "ditto.csv": [ANN, BEN, CY, ("Brackwater", "Di Frost", "Spymaster")],
    "roster.ods": [ANN, ("Ashgrove", "Ben Cole", "Jérôme"), ("Brackwater", "", "Governor"), DI],
}
# The rows that are asked about, and the seats if each takes its likely answer.
STOPPED = {
    "form-questions.csv": ([1, 1], [ANN]),
    "short-row.csv": ([3], [ANN]),
    "form-unplaced.csv": ([6, 7], [ANN, BEN, CY, DI]),
    "waiting-list.csv": ([6, 7], [ANN, BEN, CY]),
    "control-block.csv": ([5, 6, 7], [ANN, BEN]),
}


@pytest.mark.parametrize("name", CLEAR)
def test_a_clear_sheet_is_read_with_no_question(name):
    assert (asked(sample(name)), seats(sample(name))) == ([], CLEAR[name])


@pytest.mark.parametrize("name", STOPPED)
def test_a_doubtful_row_is_asked_about(name):
    rows, likely = STOPPED[name]

    assert [one.partition(":")[0] for one in asked(sample(name))] == [f"Row {n}" for n in rows]
    assert seats(sample(name)) == likely


def test_a_row_may_leave_off_the_empty_cells_at_its_end():
    sheet = "House,Player,Role,Region\nAsh,Ann,Maud,Fen\nAsh,Bo"

    assert (asked(sheet), seats(sheet)[1]) == ([], ("Ash", "Bo", ""))


def test_house_before_a_name_makes_no_other_house_and_a_slip_is_asked_about():
    sheet = sample("house-prefix.csv")

    assert asked(sheet) == ["Row 5: Is “Raeith” a slip for House Raieth?"]
    assert [part.house for part in read(sheet).parts] == ["House Raieth"] * 4


def test_houses_that_differ_by_their_numbering_are_no_slip():
    assert asked("Team,Name\nTeam A,Ann\nTeam A,Bo\nTeam B,Cy\nGuard II,Di\nGuard III,Eve") == []


def test_two_with_one_role_are_told_apart_by_their_players():
    names = [part.name for part in read(sample("same-role.csv")).parts]

    assert names == ["Governor", "Knight (Ben Cole)", "Knight (Cy Dunn)"]


def test_a_column_for_each_house_is_named_as_the_trouble():
    with pytest.raises(Refusal, match="has a column for each House"):
        read(sample("column-for-each-house.csv"))


def test_a_merged_cell_belongs_to_every_row_that_it_covers():
    assert [part.alliance for part in read(sample("merged-alliance.xlsx")).parts] == ["League"] * 4
    assert [part.renown for part in read(sample("merged-renown.xlsx")).parts] == [5, 5]


@pytest.mark.parametrize("name", ["mac-roman-even.csv", "mac-roman-odd.csv"])
def test_an_old_macs_sheet_is_read(name):
    assert [player for _, player, _ in seats(sample(name))] == ["François Roy", "Hélène Roux"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Paweł Żak", "Łucja Wójcik"]),
        ("cp1251", ["Иван Петров", "Ольга Смирнова"]),
        ("cp1252", ["Søren Åberg", "Jérôme Noël"]),
        ("mac-roman", ["Søren Åberg", "Jérôme Noël"]),
    ],
)
def test_a_guessed_encoding_shows_its_names_and_can_be_chosen(encoding, names):
    sheet = "".join(["House,Player\n", *(f"Ash,{name}\n" for name in names)]).encode(encoding)

    roster = Roster(grid(sheet), answers := Answers([f"encoding={encoding}"]))

    assert [part.player for part in roster.parts] == names
    assert answers.choices["encoding"].question.endswith(", ".join(names))


def test_a_sheet_in_unicode_or_plain_letters_is_asked_nothing_of_its_encoding():
    for sheet in ("House,Player\nAsh,Søren", "House,Player\nAsh,Ann"):
        Roster(grid(sheet), answers := Answers())
        assert "encoding" not in answers.choices


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("question-marks.csv", "Row 2: the house “.{4}” lost its letters .* xlsx or CSV UTF-8"),
        ("error-cells.xls", "Row 3: .* error #REF!.\nRow 4: .* error #N/A"),
        ("password.xlsx", "That workbook has a password"),
    ],
)
def test_what_was_lost_in_saving_stops_the_import(name, cause):
    with pytest.raises(Refusal, match=cause):
        read(sample(name))


def test_an_xls_is_read():
    assert "Cy Moss" in [player for _, player, _ in seats(sample("error-cells-before.xls"))]
