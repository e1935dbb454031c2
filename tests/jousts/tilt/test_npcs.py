from dataclasses import replace

import pytest

from campaign.hall.storage import audit
from campaign.models import Purse
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import history, ledger
from campaign.services.cast import Cast
from jousts.rules.backing import Backing
from jousts.services import duels, sheets, summaries, tilts, wagers
from jousts.services.stakes import Pledge
from jousts.services.tilt_state import tilt_of
from tests.game import Game, create_campaign
from tests.jousts import at_the_table
from tests.jousts.tilt.cast import FIRST, SECOND, A
from tests.pages import errors, post, text


@pytest.fixture
def squire(game, control):
    return game.campaign.npcs.get(pk=sheets.add_npc(control, replace(A, name="Squire")).about_id)


@pytest.mark.parametrize(("victor", "renown"), [(0, 5), (1, 1)])
def test_an_npc_stakes_from_the_bank_and_pays_winnings_into_it(
    game, control, lists, knight, victor, renown
):
    bank = game.purse(knight)

    bout = game.win(2, game.maud, knight, victor=victor)

    assert game.purse(game.maud) == (renown, 3)
    assert game.purse(knight) == (bank[0] + 3 - renown, bank[1])
    assert list(audit.faults(game.campaign)) == []
    game.void(bout, "Wrong riders")
    assert game.purse(knight) == bank
    assert list(audit.faults(game.campaign)) == []


def test_sharing_the_bank_blocks_no_undo(game, control, lists, knight, squire):
    accepted = wagers.answer(control, game.challenge(1, game.maud, knight), Tokens(1))
    game.start(1, squire, game.soren)
    bank = ledger.bank(game.campaign)

    history.undo(control, accepted)

    purses = Purse.subject_for(bank), Purse.subject_for(ledger.escrows([bank])[bank])
    assert not game.campaign.actions.filter(subjects__name__in=purses).exists()
    assert list(audit.faults(game.campaign)) == []


def test_an_npc_goes_before_a_player(game, control, lists, knight):
    bout = game.start(1, game.maud, knight)

    assert tilt_of(bout).current.first is SECOND
    with pytest.raises(Refusal, match="An NPC goes before a player"):
        tilts.put_first(control, bout, FIRST)


def test_an_npc_rides_one_bout_at_a_time_and_can_be_unhorsed(game, control, lists, knight):
    bout = game.challenge(1, knight, game.maud)
    with pytest.raises(Refusal, match="The Grey Knight is already in"):
        game.challenge(1, game.soren, knight)
    wagers.demur(control, bout, SECOND)

    game.win(1, game.maud, knight)

    game.overrule(wagers.challenge, game.soren, knight, 1, match="Knight has lost a tilt")


def test_two_npcs_can_meet(game, lists, knight, squire, laptop):
    bout = game.win(4, squire, knight)

    assert bout.joust == lists
    assert summaries.rider_names(bout, Cast(game.campaign)) == ("Squire", "The Grey Knight")
    assert "Squire is the victor" in text(laptop.get(game.url(f"bouts/{bout.pk}")))
    assert list(audit.faults(game.campaign)) == []


def test_an_npc_can_ride_with_cups(game, control, knight):
    game.to_the_lists()
    bout = game.start(1, game.maud, knight)

    assert (
        at_the_table.award_pass(control, bout, SECOND).sentence == "Pass 1 went to The Grey Knight."
    )


def test_an_npc_has_no_land_house_infamy_or_duels(game, control, lists, knight):
    for_land = Pledge(Tokens(), game.millford), Pledge(Tokens(2))
    with pytest.raises(Refusal, match="neither stakes nor wins land"):
        wagers.on_terms(control, (game.maud, knight), for_land, "", 0)
    bout = game.challenge(1, game.maud, knight)
    with pytest.raises(Refusal, match="no House or alliance"):
        wagers.ride_for(control, bout, SECOND, Backing.HOUSE)
    with pytest.raises(Refusal, match="no purse to take infamy"):
        wagers.demur(control, bout, SECOND, infamy=1)
    wagers.demur(control, bout, SECOND)
    with pytest.raises(Refusal, match="between two players"):
        duels.call(control, bout)


def test_an_npc_is_picked_at_the_table_and_is_null_in_the_json(game, lists, knight, laptop):
    for path in ("table", "bouts/terms", "bouts/late"):
        assert f'value="{knight.subject}"' in text(laptop.get(game.url(path)))

    riders = {"challenger": knight.subject, "challenged": game.maud.pk}
    post(laptop, game.url("bouts/challenge"), renown=1, **riders)

    [bout] = laptop.get("/api/v1/campaigns/spring/bouts").json()["bouts"]
    assert (bout["riders"], bout["npcs"]) == ([None, game.maud.pk], ["The Grey Knight", None])


def test_a_retired_npc_or_another_campaigns_cannot_ride(game, control, lists, knight, laptop):
    stranger = sheets.add_npc(Game(create_campaign("Autumn")).control, A)
    sheets.retire_npc(control, knight)

    for npc in (knight.subject, stranger.about, "npc:²"):
        answer = post(laptop, game.url("bouts/challenge"), challenger=npc, challenged=game.maud.pk)
        assert "not in this campaign" in errors(answer)["challenger"]
    assert laptop.get(game.url(f"npcs/{stranger.about_id}")).status_code == 404
    assert post(laptop, game.url(f"npcs/{stranger.about_id}/retire")).status_code == 404
