from random import Random

from campaign.hall import phases
from campaign.hall.demo.tourney import Tourney
from campaign.hall.demo.war import War
from campaign.models import Player
from campaign.rules.tokens import Tokens
from campaign.services import awards, clock, hand_overs, standings
from campaign.services.actions import Actor
from campaign.services.cast import Cast
from campaign.services.today import Today
from jousts.models import Bout, Challenge, Duel, Joust
from jousts.rules.backing import Backing
from jousts.rules.bout import Format
from jousts.rules.cups import FACES, Claim
from jousts.rules.duel import DuelReport, DuelState
from jousts.rules.sides import Side, pair
from jousts.services import challenges, cups, duels, hosting, replies, wagers
from jousts.services.cup_state import cups_of
from jousts.services.proclamations import Terms
from jousts.services.round_jousts import RoundJousts
from jousts.services.stakes import Pledge

GUESTS = 8
# The format of each played round's joust, in turn.
FORMATS = [Format.CUPS, Format.TILT, Format.CUPS]
DEEDS = ["A fine speech at court", "Grain for the hungry", "A treaty kept"]


class Rehearsal:
    """Stands in for Control and a hall of players."""

    def __init__(self, control: Actor, chance: Random) -> None:
        self.control = control
        self.campaign = control.campaign
        self.chance = chance
        self.players = self.campaign.players.in_bulk()
        self.war = War(control, chance)
        self.tourney = Tourney(control, chance)

    def play_round(self) -> None:
        format_ = FORMATS[Today.of(self.campaign).number % len(FORMATS)]
        self._through_day_break(format_)
        self._advance()
        if format_ is Format.TILT:
            self.tourney.equip(self._jousters())
            if able := self._able_riders():
                self.tourney.meet_the_stranger(self.chance.choice(list(able)))
        self._bout()
        self._bout(backing=Backing.HOUSE)
        self._bout(demurs=True)
        self._bout_for_land()
        self.war.fight()
        self._advance()
        worthy = self.chance.sample(list(self.players.values()), min(4, len(self.players)))
        awards.award(self.control, worthy, Tokens(renown=1), self.chance.choice(DEEDS))

    def set_the_stage(self) -> None:
        self._through_day_break(Format.CUPS, leave_duels=True)
        self.war.fill_the_inbox()
        if self.campaign.npcs.exists():
            # So that Control can amend this joust to a tilt, and try one.
            self.tourney.equip(self._jousters())
        self._advance()
        self._send_challenges()
        clock.pause(self.control)

    def _send_challenges(self) -> None:
        """Two pairs agreed, one challenge declined and one unanswered. None binds a rider."""
        able = list(self._able_riders())
        answers = ["accept", "accept", "decline", "none"]
        for challenger, challenged, reply in zip(able[::2], able[1::2], answers, strict=False):
            sent = challenges.issue(self._phone(challenger), challenger, challenged, 1)
            challenge = Challenge.objects.get(pk=sent.about_id)
            if reply == "accept":
                challenges.answer(self._phone(challenged), challenge, Tokens(1))
            elif reply == "decline":
                challenges.decline(self._phone(challenged), challenge, Side.CHALLENGED)

    def _phone(self, player: Player) -> Actor:
        return Actor(self.campaign, player.name, player_id=player.pk)

    def _through_day_break(self, format_: Format, *, leave_duels: bool = False) -> None:
        self._advance()
        for duel in (
            () if leave_duels else Duel.objects.filter(round__campaign=self.campaign).pending()
        ):
            duels.record(self.control, duel, DuelReport(DuelState.FOUGHT, tokens=Tokens(1)))
        joust = self._announce(format_)
        self._advance()
        free = [p for p in self.players.values() if p.pk not in joust.host_ids]
        for guest in self.chance.sample(free, min(GUESTS, len(free) // 2)):
            replies.attend(self.control, joust, [guest])
        self.war.plan()

    def _advance(self) -> None:
        phase = Today.of(self.campaign).phase
        phases.advance(self.control, phase.pk if phase else None)

    def _announce(self, format_: Format) -> Joust:
        cast = Cast(self.campaign)
        holders = {
            land.region: cast.seats[land.holder_id]
            for land in cast.lands.values()
            if land.holder_id
        }
        venues = [region for region, holder in holders.items() if region.home_id == holder.house.pk]
        if not venues:
            # Every region has been conquered, so one goes home for the sake of the joust.
            home = next(iter(holders))
            assert home.home_id, "The practice campaign has no neutral land."
            heir = self.players[cast.members(home.home_id)[0].pk]
            hand_overs.hand_over(self.control, hand_overs.Cession(home, heir, "A treaty"))
            venues = [home]
        venue = self.chance.choice(venues)
        assert venue.home
        hosts = [self.players[seat.pk] for seat in cast.members(venue.home.pk)]
        terms = Terms(venue.home, venue, hosts, everyone=True, format=format_, table="By the stage")
        return Joust.objects.whole().get(pk=hosting.announce(self.control, terms).about_id)

    def _bout(self, *, demurs: bool = False, backing: Backing = Backing.SELF) -> None:
        purses = self._able_riders()
        if len(purses) < 2:
            return
        challenger, challenged = self.chance.sample(list(purses), 2)
        renown = self.chance.randint(1, min(2, purses[challenger].renown, purses[challenged].count))
        opened = wagers.challenge(self.control, challenger, challenged, renown, backing)
        bout = Bout.objects.get(pk=opened.about_id)
        if demurs:
            wagers.demur(self.control, bout, Side.CHALLENGED, infamy=1)
            duels.call(self.control, bout)
            return
        infamy = min(self.chance.randint(0, renown - 1), purses[challenged].infamy)
        infamy = max(infamy, renown - purses[challenged].renown)
        wagers.answer(self.control, bout, Tokens(renown - infamy, infamy))
        if infamy:
            wagers.ride(self.control, bout)
        self._ride(bout)

    def _bout_for_land(self) -> None:
        able, lands = self._able_riders(), Cast(self.campaign).lands.values()
        attacked = self.war.targets()
        stakes = {
            self.players[land.holder_id]: land.region
            for land in lands
            if land.holder_id
            and self.players[land.holder_id] in able
            and land.region not in attacked
        }
        if len(stakes) < 2:
            return
        first, second = self.chance.sample(list(stakes), 2)
        pledges = Pledge(Tokens(), stakes[first]), Pledge(Tokens(), stakes[second])
        opened = wagers.on_terms(self.control, (first, second), pledges, "", dice=2)
        self._ride(Bout.objects.get(pk=opened.about_id))

    def _ride(self, bout: Bout) -> None:
        match Format(bout.format):
            case Format.CUPS:
                while self._pass(bout):
                    pass
            case Format.TILT:
                self.tourney.ride(bout)

    def _jousters(self) -> list[Player]:
        return [self.players[pk] for pk in RoundJousts(Today.of(self.campaign).round).joust_of]

    def _able_riders(self) -> dict[Player, Tokens]:
        round_jousts = RoundJousts(Today.of(self.campaign).round)
        held = standings.holdings(self.campaign)
        seats = Cast(self.campaign).only(round_jousts.joust_of).values()
        return {
            self.players[seat.pk]: held[seat.purse_id].to_hand
            for seat in seats
            if held[seat.purse_id].to_hand.renown and not any(round_jousts.against_riding(seat))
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
        showing = pair(lambda side: rolls[side].count(claims[side].face))
        cups.lift(self.control, bout, showing, state.number)
        return True
