import re

from campaign.hall.storage import restart
from jousts.models import Rulings
from jousts.models.sheets import figures
from jousts.services import sheets
from tests.jousts.tilt.cast import A, B
from tests.pages import errors, post, save, text


def test_a_saved_sheet_shows_what_follows_from_it(game, laptop):
    post(laptop, game.url(f"players/{game.maud.pk}/sheet"), **figures(A))

    shown = re.findall("<dd>(.*?)</dd>", text(laptop.get(game.url("sheets"))))

    assert shown == ["13", "7", "12", "6 dice, keep 5", "4 dice, keep 3", "4 dice"]


def test_a_bad_figure_or_name_gets_a_sentence_beside_it(game, knight, laptop):
    def add(name, **changes):
        return errors(post(laptop, game.url("npcs/new"), name=name, **figures(B) | changes))

    assert add("Odo", spears=5) == {"spears": "Spears is at most Fighting, which is 4."}
    assert add("") == {"name": "Give the NPC a name."}
    assert add("the grey KNIGHT") == {"name": "There is already an NPC called The Grey Knight."}


def test_an_npc_is_edited_retired_and_restored_in_place(game, knight, laptop):
    url = game.url(f"npcs/{knight.pk}")
    save(laptop, url, name="Odo", **figures(A))
    post(laptop, f"{url}/retire")
    assert knight.subject not in text(laptop.get(game.url("bouts/late")))

    post(laptop, f"{url}/retire", restore="yes")

    knight.refresh_from_db()
    assert (knight.name, knight.retired, figures(knight)) == ("Odo", False, figures(A))


def test_the_tilts_rulings_are_on_the_rulings_page(game, laptop):
    others = {"staked_infamy": "loser", "cup_dice": "pot", "scoring": "matched"}

    refused = save(laptop, game.url("rulings"), passes=13, damage_rank="fighting", **others)
    save(laptop, game.url("rulings"), passes=12, damage_rank="fighting", **others)

    assert errors(refused) == {"passes": "Give a whole number from 1 to 12."}
    rulings = Rulings.of(game.campaign)
    assert (rulings.passes, rulings.damage_rank) == (12, "fighting")


def test_starting_again_keeps_sheets_and_npcs(game, control, lists, knight, monkeypatch):
    monkeypatch.setattr(restart.backups, "take", lambda occasion: None)
    game.start(1, game.maud, knight)

    restart.start_again(control)

    assert figures(sheets.of(game.seat(game.maud))) == figures(A)
    assert list(game.campaign.npcs.all()) == [knight]
    assert game.escrow(knight) == (0, 0)
