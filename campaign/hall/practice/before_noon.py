"""What practice players send at Dawn and Day Break: jousts, replies, orders, papers and a note.

The Houses take it in turns to host and to attack, by the round's number, so that nobody needs to
know another's secret plans.
"""

from collections.abc import Collection, Iterator
from functools import partial

from campaign.hall.demo import names
from campaign.hall.practice.players import Deed, Move, PracticePlayer
from campaign.models import Action, Region
from campaign.rules.battles import Army
from campaign.rules.dispatches import Sort
from campaign.rules.phases import TimeOfDay
from campaign.services import dispatches, papers
from campaign.services.battlefield.muster import owes_papers
from campaign.services.battlefield.recruits import recruit
from campaign.services.cast import Seat
from jousts.models import Joust
from jousts.rules.bout import Format
from jousts.services import replies
from jousts.services.proclamations import Terms

# How many places after the hosts a House comes, in this round's turn.
HOSTS = 0
ATTACKERS = (1, 2)
WAR_PARTY = 2
ATTENDS = 0.7
FORGETS_PAPERS = 0.15
# In seconds, after whatever last happened. What Control is waiting for comes first.
PROMPTLY = (1, 2)
AT_LEISURE = (1.5, 7)


def moves(me: PracticePlayer, sent: Collection[str], cue: Action) -> Iterator[Move]:
    """`sent` is the sorts of dispatch that this player has sent this round."""
    if me.seat.held:
        return
    today = me.state.today
    if today.time_of_day is TimeOfDay.DAWN and Sort.JOUST not in sent and (joust := _joust(me)):
        yield me.move("joust", joust, cue, PROMPTLY)
    if invitation := _unanswered(me):
        yield me.move(f"reply to {invitation.subject}", _reply(me, invitation), cue, AT_LEISURE)
    if today.time_of_day is TimeOfDay.DAWN:
        return
    if Sort.ORDER not in sent and (order := _order(me)):
        yield me.move("order", order, cue, PROMPTLY)
    if not invitation and (travel := _papers(me)):
        yield me.move("papers", travel, cue, AT_LEISURE)
    if Sort.NOTE not in sent and today.number == 1 and me.seat == me.state.cast.playing[-1]:
        yield me.move("note", _send(me, Sort.NOTE, {"words": names.GAMBIT}), cue, AT_LEISURE)


def _joust(me: PracticePlayer) -> Deed | None:
    house = _house(me)
    venues = [region for region in _held_by(me, house) if region.home_id == me.seat.house.pk]
    if _turn(me) != HOSTS or me.seat != house[0] or not venues or me.state.jousts:
        return None
    notice = {
        "house": [str(me.seat.house.pk)],
        "venue": [str(me.chance("venue").choice(venues).pk)],
        "hosts": [str(seat.pk) for seat in house],
        "everyone": ["on"],
        "format": [Format.CUPS.value],
        "table": ["By the stage"],
    }
    return _send(me, Sort.JOUST, notice)


def _unanswered(me: PracticePlayer) -> Joust | None:
    for joust in me.state.jousts:
        has_answered = me.seat.pk in joust.host_ids or me.seat.pk in joust.answers
        if not has_answered and Terms.of(joust.notice).invites(me.seat):
            return joust
    return None


def _reply(me: PracticePlayer, joust: Joust) -> Deed:
    is_busy = (
        me.seat in _war_party(me)
        or me.seat.pk in me.state.round_jousts.joust_of
        or me.state.battlefield.attacks_by(me.seat)
    )
    attends = not is_busy and me.chance("reply", joust.pk).random() < ATTENDS
    return partial(replies.attend if attends else replies.decline, joust=joust, players=[me.player])


def _order(me: PracticePlayer) -> Deed | None:
    party = _war_party(me)
    if not party or me.seat != party[0]:
        return None
    mine = recruit(me.state.battlefield, me.seat, Army.ATTACK)
    foes = [seat for seat in me.state.cast.playing if not seat.allied_with(me.seat)]
    targets = _held_by(me, foes)
    if mine.why_not or not targets:
        return None
    order = {
        "region": [str(me.chance("target").choice(targets).pk)],
        "house": [str(me.seat.house.pk)],
        "players": [str(seat.pk) for seat in party],
        "banners": [str(one.banner.pk) for one in mine.usable],
    }
    return _send(me, Sort.ORDER, order)


def _papers(me: PracticePlayer) -> Deed | None:
    chance = me.chance("papers")
    regions = _held_by(me, _house(me)) or _held_by(me, me.state.cast.playing)
    forgets = chance.random() < FORGETS_PAPERS
    if forgets or not regions or not owes_papers(me.state.battlefield, me.seat):
        return None
    return partial(papers.travel, player=me.player, region=chance.choice(regions))


def _send(me: PracticePlayer, sort: Sort, content: dict[str, list[str]] | dict[str, str]) -> Deed:
    return partial(dispatches.send, sender=me.player, sort=sort, content=content)


def _turn(me: PracticePlayer) -> int:
    houses = list(dict.fromkeys(seat.house for seat in me.state.cast.playing))
    return (houses.index(me.seat.house) - (me.state.today.number - 1)) % len(houses)


def _house(me: PracticePlayer) -> list[Seat]:
    return [seat for seat in me.state.cast.members(me.seat.house.pk) if not seat.held]


def _war_party(me: PracticePlayer) -> list[Seat]:
    """Those of this player's House who attack this round. The first sends the order."""
    return _house(me)[:WAR_PARTY] if _turn(me) in ATTACKERS else []


def _held_by(me: PracticePlayer, seats: list[Seat]) -> list[Region]:
    holders = {seat.pk for seat in seats}
    lands = me.state.cast.lands.values()
    return [land.region for land in lands if land.holder_id in holders and not land.region.retired]
