from random import Random

from campaign.hall.services import phases
from campaign.models import Player
from campaign.rules.tokens import Tokens
from campaign.services import awards, clock, standings
from campaign.services.actions import Actor
from campaign.services.roll import Roll
from campaign.services.today import Today
from jousts.models import Bout, Joust
from jousts.rules.cups import FACES, Claim
from jousts.rules.sides import Side, pair
from jousts.services import cups, hosting, replies, wagers
from jousts.services.cup_state import cups_of
from jousts.services.lists import Lists
from jousts.services.proclamations import Terms

GUESTS = 8
BOUTS_A_ROUND = 3
DEEDS = ["A fine speech at court", "Grain for the hungry", "A treaty kept"]


class Rehearsal:
    """Stands in for Control and a hall of players."""

    def __init__(self, control: Actor, chance: Random) -> None:
        self.control = control
        self.campaign = control.campaign
        self.chance = chance
        self.players = self.campaign.players.in_bulk()

    def play_round(self) -> None:
        self._until_high_noon()
        for nth in range(BOUTS_A_ROUND):
            self._bout(demurs=nth == BOUTS_A_ROUND - 1)
        self._advance()
        worthy = self.chance.sample(list(self.players.values()), min(4, len(self.players)))
        awards.award(self.control, worthy, Tokens(renown=1), self.chance.choice(DEEDS))

    def set_the_stage(self) -> None:
        self._until_high_noon()
        clock.pause(self.control)

    def _until_high_noon(self) -> None:
        self._advance()
        joust = self._announce()
        self._advance()
        free = [p for p in self.players.values() if p.pk not in joust.host_ids]
        for guest in self.chance.sample(free, min(GUESTS, len(free) // 2)):
            replies.attend(self.control, joust, [guest])
        self._advance()

    def _advance(self) -> None:
        phase = Today.of(self.campaign).phase
        phases.advance(self.control, phase.pk if phase else None, confirmed=True)

    def _announce(self) -> Joust:
        roll = Roll(self.campaign)
        holders = {
            land.region: roll.seats[land.holder_id]
            for land in roll.lands.values()
            if land.holder_id
        }
        venues = [region for region, holder in holders.items() if region.home_id == holder.house.pk]
        venue = self.chance.choice(venues)
        hosts = [self.players[seat.pk] for seat in roll.members(venue.home_id)]
        terms = Terms(venue.home, venue, hosts, everyone=True, table="By the stage")
        return Joust.objects.whole().get(pk=hosting.announce(self.control, terms).about_id)

    def _bout(self, *, demurs: bool) -> None:
        purses = self._able_riders()
        if len(purses) < 2:
            return
        challenger, challenged = self.chance.sample(list(purses), 2)
        renown = self.chance.randint(1, min(2, purses[challenger].renown, purses[challenged].count))
        opened = wagers.challenge(self.control, challenger, challenged, renown)
        bout = Bout.objects.get(pk=opened.about_id)
        if demurs:
            wagers.demur(self.control, bout, Side.CHALLENGED, infamy=1)
            return
        infamy = min(self.chance.randint(0, renown - 1), purses[challenged].infamy)
        infamy = max(infamy, renown - purses[challenged].renown)
        wagers.answer(self.control, bout, Tokens(renown - infamy, infamy))
        if infamy:
            wagers.ride(self.control, bout)
        while self._pass(Bout.objects.get(pk=bout.pk)):
            pass

    def _able_riders(self) -> dict[Player, Tokens]:
        lists = Lists(Today.of(self.campaign).round)
        held = standings.holdings(self.campaign)
        seats = Roll(self.campaign).only(lists.joust_of).values()
        return {
            self.players[seat.pk]: held[seat.purse_id].to_hand
            for seat in seats
            if held[seat.purse_id].to_hand.renown and not any(lists.against_riding(seat))
        }

    def _pass(self, bout: Bout) -> bool:
        """Ride one, claim by claim. False once there is a victor."""
        state = cups_of(bout)
        assert state is not None
        if state.victor is not None:
            return False
        claims = pair(lambda side: Claim(state.dice[side], self.chance.randint(1, FACES)))
        for side in (state.first, state.first.other):
            cups.seal(self.control, bout, side, state.number, claims[side])
        rolls = pair(lambda side: self.chance.choices(range(1, FACES + 1), k=state.dice[side]))
        cups.lift(self.control, bout, pair(lambda side: rolls[side].count(claims[side].face)))
        return True
