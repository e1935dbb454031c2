import pytest
from django.test import Client

from campaign.models import Account, Bulletin, Role
from campaign.rules.dispatches import Sort
from campaign.services import accounts, announcements, dispatches
from jousts.rules.sides import Side
from jousts.services import duels, scorekeeping, sheets, wagers
from tests.jousts.tilt.cast import A
from tests.visitors import as_referee


@pytest.fixture(scope="module")
def ids(shared_game):
    """A row for each noun that an address can name. A new noun must be given one here."""
    game = shared_game
    joust = game.to_the_lists()
    demurral = game.challenge(1, game.yelena, game.osric)
    wagers.demur(game.control, demurral, Side.CHALLENGED)
    duels.call(game.control, demurral)
    challenge, bout = game.agree(game.maud, game.yelena), game.hand_over(2)
    scorekeeping.call_control(game.control, bout, Side.CHALLENGER)
    announcements.announce(game.control, "<img src=x>", game.maud)
    as_referee(game.control.account, "Rex")
    unused = accounts.invite(game.control.account, game.campaign, Role.REFEREE)
    return {
        "announcements": Bulletin.objects.get().pk,
        "inbox": dispatches.send(
            game.phone(game.maud), game.maud, Sort.NOTE, {"words": "<img src=x>"}
        ).about_id,
        "challenges": challenge.pk,
        "appeals": bout.appeals.get().pk,
        "npcs": sheets.add_npc(game.control, A).about_id,
        "duels": demurral.duels.get().pk,
        "results": game.result(demurral).pk,
        "battles": game.attack("Fen").pk,
        "jousts": joust.pk,
        "bouts": bout.pk,
        "players": game.maud.pk,
        "houses": game.ashgrove.pk,
        "regions": game.millford.pk,
        "alliances": game.pact.pk,
        "history": game.campaign.actions.last().pk,
        "control": game.control.account.pk,
        "team": Account.objects.get(name="Rex").pk,
        "invitations": accounts.invitation(unused).pk,
    }


@pytest.fixture
def client_for(game, laptop, phone_of):
    """Someone whom a route with that access lets in."""
    staff = dict.fromkeys(("owner", "control", "staff", "referee", "account"), laptop)
    return staff | {"player": phone_of(game.maud), "anyone": Client()}
