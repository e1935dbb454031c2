from collections import defaultdict
from collections.abc import Callable, Collection
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from campaign.hall.chronicle import past
from campaign.hall.kinds import Aspect
from campaign.hall.live.changes import Changes
from campaign.hall.realm.atlas import Atlas
from campaign.hall.realm.holders import Realm, realm_now
from campaign.models import Bulletin, Campaign, Purse
from campaign.models.fields import Topic
from campaign.services import announcements
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Cast
from campaign.services.standings import Holdings, Standings, holdings
from campaign.services.today import Today
from jousts.display.bouts import BoutDisplay
from jousts.display.queue import QueuedPair, queue_at
from jousts.models import Bout, Challenge, Joust, Rulings
from jousts.models.bouts import whole_bouts
from jousts.services import extras
from jousts.services.duels import Appointment, appointments
from jousts.services.knockout_state import Draw, draws_at
from jousts.services.queue_state import RoundQueue, challenge_ids, whole_challenges
from jousts.services.round_jousts import RoundJousts, bout_ids

Value = TypeVar("Value")

# Sets of aspects that the state's parts and the panels share.
JOUSTS = {Aspect.PHASE, Aspect.JOUSTS, Aspect.REPLIES}
BATTLEFIELD = JOUSTS | {Aspect.BATTLES, Aspect.BANNERS, Aspect.LAND, Aspect.PAPERS}
REALM = {Aspect.PHASE, Aspect.JOUSTS, Aspect.BATTLES, Aspect.LAND}
CHALLENGES = {Aspect.PHASE, Aspect.QUEUE}
QUEUES = BATTLEFIELD | {Aspect.QUEUE, Aspect.PURSES, Aspect.PEOPLE}
DRAWS = {Aspect.PHASE, Aspect.JOUSTS, Aspect.BRACKETS}
DUELS = {Aspect.PHASE, Aspect.DUELS}
BULLETINS = {Aspect.PHASE, Aspect.BULLETINS}
ARRIVALS = {Aspect.PHASE, Aspect.INBOX}
FATES = ARRIVALS | {Aspect.BATTLES, Aspect.JOUSTS}
# These reach into every bout. Any other change to a bout names it as a subject.
EVERY_BOUT = {Aspect.PHASE, Aspect.JOUSTS, Aspect.LAND}


class StatePart(NamedTuple):
    depends_on: Collection[Aspect]
    # If the part is a dictionary by this model's ids, a change to one row drops only that entry.
    rows_of: type[Topic] | None


PARTS: dict[str, StatePart] = {}


def kept(
    depends_on: Collection[Aspect], rows_of: type[Topic] | None = None
) -> Callable[[Callable[[Any], Value]], "cached_property[Value]"]:
    """A part of the state that is read once, and then kept until an action makes it stale."""

    def decorate(read: Callable[[Any], Value]) -> "cached_property[Value]":
        PARTS[read.__name__] = StatePart(depends_on, rows_of)
        return cached_property(read)

    return decorate


class CampaignState:
    """A campaign at one moment. Panels drawn together share it, so nothing is read twice.

    A part that is not marked `kept` is read afresh after every action, so is right by default.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        # By name and number. A page, a tap's answer and the push often want the same panel.
        self.drawn: dict[tuple[str, int], str] = {}

    def after(self, campaign: Campaign, changes: Changes) -> "CampaignState":
        """The next state, which takes over whatever the changes have left true."""
        state = CampaignState(campaign)
        # Copies throughout, since a page may still be reading this state on another thread.
        for name, value in vars(self).copy().items():
            if (part := PARTS.get(name)) and not changes.outdate(part.depends_on):
                stale = changes.ids(part.rows_of) if part.rows_of else ()
                if stale:
                    value = {pk: row for pk, row in value.copy().items() if pk not in stale}
                setattr(state, name, value)
        if changes.outdate({Aspect.LAND}):
            state.cast = copy(state.cast)
            state.cast.forget_lands()
        return state

    @kept(())
    def cast(self) -> Cast:
        return Cast(self.campaign)

    @kept({Aspect.PHASE})
    def today(self) -> Today:
        return Today.of(self.campaign)

    @kept(())
    def rulings(self) -> Rulings:
        return Rulings.of(self.campaign)

    @cached_property
    def has_tilts(self) -> bool:
        return extras.has_tilts(self.campaign)

    @kept(DRAWS)
    def has_knockouts(self) -> bool:
        return extras.has_knockouts(self.campaign)

    @kept({Aspect.PURSES})
    def holdings(self) -> dict[int, Holdings]:
        unread = self.cast.owners.keys() - self._holdings.keys()
        self._holdings |= holdings(self.campaign, unread if self._holdings else None)
        return self._holdings

    def standings(self, most: int | None = None) -> Standings:
        if self.today.ended:
            return past.at_the_end(self.cast, self.holdings).cut_to(most)
        return Standings.of(self.cast, self.holdings, most)

    @kept(BATTLEFIELD)
    def battlefield(self) -> Battlefield:
        return Battlefield(self.cast, self.today)

    @kept({Aspect.LAND})
    def atlas(self) -> Atlas:
        """The realm reads who holds what through the atlas's cast."""
        return Atlas(self.cast)

    @kept(REALM)
    def realm(self) -> Realm:
        return realm_now(self.atlas, self.today)

    @kept(DUELS)
    def duels(self) -> list[Appointment]:
        return appointments(self.cast, self.today)

    @kept(BULLETINS)
    def bulletins(self) -> dict[Bulletin, set[int]]:
        """Those that are up, the latest first. Each private one has the players who were told."""
        up = announcements.current(self.campaign, self.today)
        told: dict[int, set[int]] = defaultdict(set)
        for pk, player in up.values_list("pk", "delivery__action__witnesses"):
            told[pk].add(player)
        return {bulletin: told[bulletin.pk] for bulletin in up.select_related("action")}

    @kept(JOUSTS)
    def jousts(self) -> list[Joust]:
        """This round's."""
        return RoundJousts(self.today.round).jousts

    @cached_property
    def bouts(self) -> list[Bout]:
        """This round's."""
        return self.bouts_among(bout_ids(self.today.round_id))

    @property
    def ended_bouts(self) -> list[Bout]:
        """This round's, in the order that they ended. One that is void never took place."""
        results = {bout: bout.result for bout in self.bouts if bout.result}
        ended = [bout for bout, result in results.items() if not result.is_void]
        return sorted(ended, key=lambda bout: results[bout].when)

    @cached_property
    def round_jousts(self) -> RoundJousts:
        return RoundJousts.already_read(self.today.round, self.jousts, self.bouts)

    @kept(CHALLENGES)
    def challenges(self) -> list[Challenge]:
        """This round's."""
        ids = challenge_ids(self.today.round_id) if self.today.in_play else []
        unread = whole_challenges(set(ids) - self._challenges.keys())
        self._challenges |= {challenge.pk: challenge for challenge in unread}
        return [self._challenges[pk] for pk in ids]

    @kept(DRAWS)
    def draws(self) -> dict[int, Draw]:
        """This round's knock-outs, by joust."""
        return draws_at([joust.pk for joust in self.jousts], self.cast)

    @kept(QUEUES)
    def queue(self) -> RoundQueue:
        return RoundQueue(
            self.challenges,
            self.round_jousts,
            self.cast,
            self.holdings,
            self.rulings,
            self.today.is_high_noon,
        )

    @kept(QUEUES)
    def queued(self) -> dict[int, list[QueuedPair]]:
        """By joust."""
        return {joust.pk: queue_at(joust, self.queue, self.battlefield) for joust in self.jousts}

    @property
    def open_bouts(self) -> list[BoutDisplay]:
        return [self.display(bout) for bout in self.bouts if bout.result is None]

    def bouts_among(self, ids: Collection[int]) -> list[Bout]:
        """Of any round, leaving out an id that is no bout of this campaign."""
        if unread := set(ids) - self._bouts.keys():
            found = whole_bouts(self.campaign.pk, unread)
            self._bouts |= {bout.pk: bout for bout in found}
            # Their riders in one query, and not one for each display.
            self.cast.only(pk for bout in found for pk in bout.player_ids)
        return [self._bouts[pk] for pk in ids if pk in self._bouts]

    def display(self, bout: Bout) -> BoutDisplay:
        if bout.pk not in self._displays:
            known = next((joust for joust in self.jousts if joust.pk == bout.joust_id), None)
            self._displays[bout.pk] = BoutDisplay.of(bout, self.cast, known or bout.joust)
        return self._displays[bout.pk]

    # The rows that have been read so far, by id.

    @kept((), Purse)
    def _holdings(self) -> dict[int, Holdings]:
        return {}

    @kept({Aspect.PHASE}, Challenge)
    def _challenges(self) -> dict[int, Challenge]:
        return {}

    @kept(EVERY_BOUT, Bout)
    def _bouts(self) -> dict[int, Bout]:
        return {}

    @kept(EVERY_BOUT, Bout)
    def _displays(self) -> dict[int, BoutDisplay]:
        return {}
