from collections.abc import Collection
from functools import cached_property

from campaign.hall.chronicle import past
from campaign.hall.kinds import Aspect
from campaign.hall.live.changes import Changes
from campaign.hall.realm.atlas import Atlas
from campaign.hall.realm.holders import Realm, realm_now
from campaign.models import Campaign, Purse
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Cast
from campaign.services.standings import Holdings, Standings, holdings
from campaign.services.today import Today
from jousts.display.bouts import BoutDisplay
from jousts.display.queue import QueuedPair, queue_at
from jousts.models import Bout, Challenge, Joust, Rulings
from jousts.services import extras
from jousts.services.duels import Appointment, appointments
from jousts.services.knockout_state import Draw, draws_at
from jousts.services.queue_state import RoundQueue, challenges_of
from jousts.services.round_jousts import RoundJousts

# What each part of the state depends on, besides the cast.
JOUSTS = {Aspect.PHASE, Aspect.JOUSTS, Aspect.REPLIES}
BATTLEFIELD = JOUSTS | {Aspect.BATTLES, Aspect.BANNERS, Aspect.LAND, Aspect.PAPERS}
REALM = {Aspect.PHASE, Aspect.JOUSTS, Aspect.BATTLES, Aspect.LAND}
CHALLENGES = {Aspect.PHASE, Aspect.QUEUE}
DRAWS = {Aspect.PHASE, Aspect.JOUSTS, Aspect.BRACKETS}
DUELS = {Aspect.PHASE, Aspect.DUELS}
ARRIVALS = {Aspect.PHASE, Aspect.INBOX}
FATES = ARRIVALS | {Aspect.BATTLES, Aspect.JOUSTS}
# These reach into every bout. Any other change to a bout names it as a subject.
EVERY_BOUT = {Aspect.PHASE, Aspect.JOUSTS, Aspect.LAND}


class CampaignState:
    """A campaign at one moment. Panels drawn together share it, so nothing is read twice."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.cast = Cast(campaign)
        # Those read so far, of any round.
        self._bouts: dict[int, Bout] = {}
        self._displays: dict[int, BoutDisplay] = {}

    def after(self, campaign: Campaign, changes: Changes) -> "CampaignState":
        """The next state, which takes over whatever the changes have left true.

        A part that is not carried over here is read afresh, so a new one is right by default.
        """
        state = CampaignState(campaign)
        if changes.outdate_everything:
            return state
        state.cast = self.cast
        state.rulings = self.rulings
        # Only if they have been read, since a hall may have no map open.
        if "atlas" in vars(self):
            state.atlas = self.atlas
        if "realm" in vars(self) and not changes.outdate(REALM):
            state.realm = self.realm
        if changes.outdate({Aspect.LAND}):
            state.cast.forget_lands()
        state.holdings = self.holdings | holdings(campaign, only=changes.ids(Purse))
        if not changes.outdate({Aspect.PHASE}):
            state.today = self.today
        if not changes.outdate(JOUSTS):
            state.jousts = self.jousts
        elif not changes.outdate(JOUSTS - {Aspect.REPLIES}):
            state.jousts = [joust.with_replies_unread() for joust in self.jousts]
        if not changes.outdate(BATTLEFIELD):
            state.battlefield = self.battlefield
        if not changes.outdate(CHALLENGES):
            state.challenges = self.challenges
        if not changes.outdate(DRAWS):
            state.draws, state.has_knockouts = self.draws, self.has_knockouts
        if not changes.outdate(DUELS):
            state.duels = self.duels
        if not changes.outdate(EVERY_BOUT):
            stale = changes.ids(Bout)
            state._bouts = {pk: bout for pk, bout in self._bouts.items() if pk not in stale}
            state._displays = {pk: each for pk, each in self._displays.items() if pk not in stale}
        return state

    @cached_property
    def today(self) -> Today:
        return Today.of(self.campaign)

    @cached_property
    def rulings(self) -> Rulings:
        return Rulings.of(self.campaign)

    @cached_property
    def has_tilts(self) -> bool:
        return extras.has_tilts(self.campaign)

    @cached_property
    def has_knockouts(self) -> bool:
        return extras.has_knockouts(self.campaign)

    @cached_property
    def holdings(self) -> dict[int, Holdings]:
        return holdings(self.campaign)

    def standings(self, most: int | None = None) -> Standings:
        if self.today.ended:
            return past.at_the_end(self.cast, self.holdings).cut_to(most)
        return Standings.of(self.cast, self.holdings, most)

    @cached_property
    def battlefield(self) -> Battlefield:
        return Battlefield(self.cast, self.today)

    @cached_property
    def atlas(self) -> Atlas:
        return Atlas(self.cast)

    @cached_property
    def realm(self) -> Realm:
        return realm_now(self.atlas, self.today)

    @cached_property
    def duels(self) -> list[Appointment]:
        return appointments(self.cast, self.today)

    @cached_property
    def jousts(self) -> list[Joust]:
        """This round's."""
        return RoundJousts(self.today.round).jousts

    @cached_property
    def bouts(self) -> list[Bout]:
        """This round's."""
        ids = Bout.objects.filter(round=self.today.round).values_list("pk", flat=True)
        return self.bouts_among(ids)

    @property
    def ended_bouts(self) -> list[Bout]:
        """This round's, in the order that they ended. One that is void never took place."""
        results = {bout: bout.result for bout in self.bouts if bout.result}
        ended = [bout for bout, result in results.items() if not result.is_void]
        return sorted(ended, key=lambda bout: results[bout].when)

    @cached_property
    def round_jousts(self) -> RoundJousts:
        return RoundJousts.already_read(self.today.round, self.jousts, self.bouts)

    @cached_property
    def challenges(self) -> list[Challenge]:
        """This round's."""
        return challenges_of(self.today.round) if self.today.in_play else []

    @cached_property
    def draws(self) -> dict[int, Draw]:
        """This round's knock-outs, by joust."""
        return draws_at([joust.pk for joust in self.jousts], self.cast)

    @cached_property
    def queue(self) -> RoundQueue:
        return RoundQueue(
            self.challenges,
            self.round_jousts,
            self.cast,
            self.holdings,
            self.rulings,
            self.today.is_high_noon,
        )

    @cached_property
    def queued(self) -> dict[int, list[QueuedPair]]:
        """By joust."""
        return {joust.pk: queue_at(joust, self.queue, self.battlefield) for joust in self.jousts}

    @property
    def open_bouts(self) -> list[BoutDisplay]:
        return [self.display(bout) for bout in self.bouts if bout.result is None]

    def bouts_among(self, ids: Collection[int]) -> list[Bout]:
        """Of any round, leaving out an id that is no bout of this campaign."""
        if unread := set(ids) - self._bouts.keys():
            found = Bout.objects.filter(round__campaign=self.campaign, pk__in=unread).whole()
            self._bouts |= {bout.pk: bout for bout in found}
            # Their riders in one query, and not one for each display.
            self.cast.only(pk for bout in found for pk in bout.player_ids)
        return [self._bouts[pk] for pk in ids if pk in self._bouts]

    def display(self, bout: Bout) -> BoutDisplay:
        if bout.pk not in self._displays:
            known = next((joust for joust in self.jousts if joust.pk == bout.joust_id), None)
            self._displays[bout.pk] = BoutDisplay.of(bout, self.cast, known or bout.joust)
        return self._displays[bout.pk]
