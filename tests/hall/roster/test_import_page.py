import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from tests.hall.roster.sheets import AS_SAVED, CLEAN, load
from tests.pages import post, text

URL = "/c/autumn/import"


def upload(laptop, data, **fields):
    return laptop.post(URL, {"file": SimpleUploadedFile("cast.csv", data), **fields})


def confirm(laptop, preview, **fields):
    shown = {"roster": preview.context["as_read"], "digest": preview.context["plan"].digest}
    return post(laptop, f"{URL}/confirm", **shown, **fields)


def everything_stored():
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names()
        return str([cursor.execute(f'SELECT * FROM "{table}"').fetchall() for table in tables])


def test_a_preview_stores_nothing_and_confirming_imports_it(autumn, laptop):
    before = everything_stored()

    preview = upload(laptop, AS_SAVED)

    assert "2 new Houses, 8 new seats and 8 new regions" in text(preview)
    assert everything_stored() == before
    assert confirm(laptop, preview)["HX-Redirect"] == "/c/autumn/cast"
    assert autumn.campaign.players.count() == 8


def test_an_ignored_column_is_named_and_never_stored(autumn, laptop):
    preview = laptop.post(URL, {"pasted": AS_SAVED.decode("cp1252").replace(";", "\t")})
    confirm(laptop, preview, pasted="one@example.org")

    assert "Ignored, and not stored: E-mail." in text(preview)
    assert "Player One" in everything_stored()
    assert "example.org" not in everything_stored() + preview.context["as_read"]


def test_confirming_twice_imports_once(autumn, laptop):
    preview = upload(laptop, AS_SAVED)

    answers = [confirm(laptop, preview, key="tap").status_code for _ in range(2)]

    assert (answers, autumn.campaign.actions.count()) == ([200, 200], 2)


def test_a_preview_that_is_out_of_date_imports_nothing(autumn, laptop):
    preview = upload(laptop, AS_SAVED)
    load(autumn, "House,Player,Character\nAshgrove,Ann,Heir")

    assert "the cast has changed since this preview" in text(confirm(laptop, preview))
    assert autumn.campaign.players.get().person == "Ann"


def test_a_roster_that_changes_nothing_has_nothing_to_confirm(autumn, laptop):
    load(autumn, CLEAN)

    page = text(upload(laptop, AS_SAVED))

    assert "nothing to import" in page
    assert ">Import</button>" not in page


def test_an_answer_redraws_the_preview_and_is_what_gets_imported(autumn, laptop):
    first = laptop.post(URL, {"pasted": "Side,Who\nAsh,Ann\nAsh,Bo"})
    answers = ["column:A=house", "column:B=player", "row:2=leave-out"]

    revised = laptop.post(f"{URL}/revise", {"roster": first.context["as_read"], "answer": answers})

    assert "cannot be imported yet" in text(first)
    assert "1 new House and 1 new seat" in text(revised)
    assert not autumn.campaign.players.exists()
    confirm(laptop, revised, answer=answers)
    assert autumn.campaign.players.get().person == "Bo"


def test_a_roster_that_no_preview_gave_is_refused(autumn, laptop):
    response = post(laptop, f"{URL}/confirm", roster=CLEAN, digest="0")

    assert "Preview the roster first." in text(response)


def test_faults_are_shown_beside_what_was_pasted(autumn, laptop):
    pasted = "House,Role,Renown\nAsh,Maud,lots\nAsh,Hob,some"

    response = laptop.post(URL, {"pasted": pasted})

    assert response.status_code == 422
    for words in (pasted, "Row 2: the renown is “lots”", "Row 3: the renown is “some”"):
        assert words in text(response)


@pytest.mark.parametrize(
    ("data", "pasted", "message"),
    [
        (None, " ", "Choose a file, or paste some rows."),
        (b"", "", "That file is empty."),
        (AS_SAVED, CLEAN, "not both"),
        (b"PK\x03\x04", "", "is damaged"),
    ],
    ids=["neither", "empty", "both", "damaged"],
)
def test_a_form_without_one_readable_roster_says_so(autumn, laptop, data, pasted, message):
    file = {} if data is None else {"file": SimpleUploadedFile("cast.xlsx", data)}

    assert message in text(laptop.post(URL, {"pasted": pasted, **file}))


def test_names_stay_text_on_every_page(autumn, laptop):
    preview = laptop.post(URL, {"pasted": "House,Player,Role,<i>x\n<i>A,<i>B,<i>C,D"})
    confirm(laptop, preview)
    again = laptop.post(URL, {"pasted": "House,Player,Role\n<i>A,<i>E,<i>C"})

    pages = [laptop.get(f"/c/autumn/{route}") for route in ("print", "doors")]
    for response in (preview, again, *pages):
        assert b"&lt;i&gt;C" in response.content
        assert b"<i>" not in response.content


def test_an_organiser_is_neither_offered_the_import_nor_let_in(game, organiser):
    assert game.url("import") not in text(organiser.get(game.url("cast")))
    assert organiser.get(game.url("import")).status_code == 403
    for route in ("import", "import/revise", "import/confirm"):
        assert post(organiser, game.url(route)).status_code == 403


def test_a_player_can_use_none_of_these_pages(game, phone_of):
    phone = phone_of(game.maud)

    for route in ("import", "print", "doors"):
        assert phone.get(game.url(route)).url.startswith("/sign-in")
    for route in ("import", "import/confirm", "cards/address", "cards/printed", "cards/wifi"):
        assert post(phone, game.url(route)).status_code == 403
