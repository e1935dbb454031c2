"""Reading the Chronicle's pages, and play that several of its tests need."""

import re

from campaign.rules.tokens import Tokens
from jousts.rules.bout import State
from jousts.rules.cups import Claim
from jousts.rules.sides import Side
from jousts.services import cups
from jousts.services.stakes import Pledge
from tests.game import paper
from tests.jousts import at_the_table
from tests.pages import text


def listed_on(response):
    """The id of each line, in the order shown."""
    return [int(pk) for pk in re.findall(r'id="action-(\d+)"', text(response))]


def unfolded(response):
    return re.sub(r"</summary>.*?</details>", "", text(response), flags=re.S)


def slip(renown, victor=Side.CHALLENGER):
    return paper((Pledge(Tokens(renown)), Pledge(Tokens(renown))), State.WON, victor)


def enter_late(game, renown=1, victor=Side.CHALLENGER):
    """Piers against Wren, in round 1."""
    first = game.campaign.rounds.first()
    return game.enter_late(first, (game.piers, game.wren), slip(renown, victor))


def ride_out(game, bout):
    """The challenger wins a bout of two dice in two passes, claim by claim."""
    for number in (1, 2):
        for side in Side:
            cups.seal(game.control, bout, side, number, Claim(1, 4))
        last = at_the_table.lift(game.control, bout, (1, 0))
    return last


def words(html):
    """As they are read, without the markup."""
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def summaries(response):
    return [words(one) for one in re.findall(r'class="in-brief">(.*?)</div>', text(response), re.S)]
