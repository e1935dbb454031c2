"""A round's challenges as they stand now.

Whether a pair can still ride is worked out, never stored. So it drops out whatever the cause, and
has its place back if that cause is undone.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import Q, QuerySet

from campaign.models import Campaign
from campaign.models.prepared import Prepared
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services.actions import Entry
from campaign.services.cast import Cast
from campaign.services.standings import Holdings, holdings
from jousts.models import Challenge, Contender, Npc, Rulings
from jousts.models.queue import ChallengeQuerySet
from jousts.rules.backing import Backing
from jousts.rules.bracket import match_name
from jousts.rules.queue import Fate
from jousts.rules.settlement import own_part
from jousts.rules.sides import Pair, Side
from jousts.services.riders import Jouster, of_rows
from jousts.services.round_jousts import RoundJousts
from jousts.services.stakes import Backers

REPLACED = "A later challenge between them has taken its place."
CLOSED = "High Noon is over."


@dataclass(frozen=True)
class Matchup:
    """A challenge, with its riders."""

    challenge: Challenge
    riders: Pair[Jouster]
    # Why they can no longer ride, if it has not otherwise ended.
    lapse: str = ""

    def __str__(self) -> str:
        return f"{self.riders[0]} against {self.riders[1]}"

    @property
    def pk(self) -> int:
        return self.challenge.pk

    @property
    def fate(self) -> Fate | None:
        ending = self.challenge.ending
        return Fate(ending.fate) if ending else None

    @property
    def is_live(self) -> bool:
        return not (self.fate or self.lapse)

    @property
    def is_replaced(self) -> bool:
        return self.lapse == REPLACED

    @property
    def has_dropped_out(self) -> bool:
        """They were in the queue, and will have their place back if the cause is put right."""
        return self.is_agreed and bool(self.lapse) and not self.is_replaced and not self.match

    @property
    def is_agreed(self) -> bool:
        return self.challenge.rank is not None

    @property
    def to_answer(self) -> Jouster:
        """Until it is agreed."""
        return self.riders[self.challenge.wager.turn]

    @property
    def stakes(self) -> str:
        """Empty in a knock-out that is ridden for nothing."""
        first, second = self.challenge.wager.stakes
        if not first:
            return ""
        return f"{first} each" if first == second else f"{first} against {second}"

    @property
    def match(self) -> str:
        """Such as "a semi-final", if a knock-out paired them."""
        return match_name(self.challenge.match.number) if self.challenge.match else ""

    @property
    def occasion(self) -> str:
        """What follows the riders' names, such as "in the final, for 2 renown each"."""
        parts = [self.match and f"in {self.match}", self.stakes and f"for {self.stakes}"]
        return ", ".join(filter(None, parts))

    @property
    def is_between_npcs(self) -> bool:
        return not any(self.challenge.rider_ids)

    @property
    def ended_by(self) -> Jouster | None:
        """The rider who declined or backed out."""
        ending = self.challenge.ending
        return None if ending is None or ending.side is None else self.riders[ending.side]

    @property
    def walkover_to(self) -> Jouster | None:
        result = self.challenge.result
        return None if result is None or result.side is None else self.riders[result.side]

    @property
    def why_not(self) -> str:
        """Why it is over, as both riders are told."""
        ending = self.challenge.ending
        if ending is None:
            return self.lapse
        if ending.fate == Fate.OPENED:
            return f"Control has opened it, as {ending.bout}."
        if ending.fate == Fate.DROPPED:
            return "Control dropped it."
        if ending.fate == Fate.RESEATED:
            return "A corrected result has changed the pair."
        if ending.fate == Fate.WALKOVER:
            result = self.challenge.result
            if result and result.is_void:
                return "Control took back its walkover."
            return f"Control {'gave a walkover' if self.walkover_to else 'struck you both out'}."
        return f"{self.ended_by} {'backed out' if ending.fate == Fate.WITHDRAWN else 'declined'}."


class PursesOnDemand(dict[int, Holdings]):
    """An action asks about two or three of them."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def __missing__(self, pk: int) -> Holdings:
        return self.setdefault(pk, holdings(self.campaign, [pk])[pk])


@dataclass
class RoundQueue:
    # All of the round's, or all that some riders are in. Either way, none that replaces one of
    # these is left out.
    challenges: list[Challenge]
    round_jousts: RoundJousts
    cast: Cast
    purses: Mapping[int, Holdings]
    rulings: Rulings
    # Afterwards a pair that has agreed can ride only by an overruling (W1).
    is_high_noon: bool
    _judged: dict[int, Matchup] = field(default_factory=dict)

    @classmethod
    def of_everyone(cls, entry: Entry) -> "RoundQueue":
        return cls._during(entry, whole_challenges(challenge_ids(entry.today.round_id)))

    @classmethod
    def of_rider(cls, entry: Entry, rider: Jouster) -> "RoundQueue":
        """Only their own challenges, so that the two hundredth costs no more than the first."""
        theirs = _of_npc if isinstance(rider, Npc) else _of_player
        return cls._during(entry, theirs(entry.today.round_id, rider.pk))

    @classmethod
    def around(cls, entry: Entry, challenge: Challenge) -> "RoundQueue":
        """That one, and the others that its riders are in."""
        return cls._during(entry, _around(entry.today.round_id, challenge.pk))

    @classmethod
    def _during(cls, entry: Entry, challenges: list[Challenge]) -> "RoundQueue":
        return cls(
            challenges,
            RoundJousts(entry.today.playing().round),
            entry.cast,
            PursesOnDemand(entry.campaign),
            Rulings.of(entry.campaign),
            entry.today.is_high_noon,
        )

    @cached_property
    def matchups(self) -> dict[int, Matchup]:
        # Their riders in one query, and not one for each.
        self.cast.only(pk for challenge in self.challenges for pk in challenge.rider_ids if pk)
        return {challenge.pk: self.matchup(challenge) for challenge in self.challenges}

    def matchup(self, challenge: Challenge) -> Matchup:
        if challenge.pk not in self._judged:
            riders = of_rows(challenge.riders.all(), self.cast)
            reasons = () if challenge.ending else self._lapses(challenge, riders)
            self._judged[challenge.pk] = Matchup(challenge, riders, next(filter(None, reasons), ""))
        return self._judged[challenge.pk]

    def of_player(self, player_id: int) -> list[Matchup]:
        return [self.matchup(challenge) for challenge in self._by_player.get(player_id, ())]

    def at(self, joust_id: int) -> list[Matchup]:
        """The agreed pairs who wait at that joust, in order."""
        agreed = (
            self.matchup(challenge)
            for challenge in self.challenges
            if challenge.is_queued and challenge.joust_id == joust_id
        )
        waiting = (matchup for matchup in agreed if matchup.is_live)
        return sorted(waiting, key=lambda matchup: matchup.challenge.rank or 0)

    def bar_to_staking(self, rider: Jouster, backing: Backing, stake: Tokens) -> str:
        """What is in escrow counts, since it may be back by their turn."""
        if isinstance(rider, Npc):
            return ""
        try:
            payer = Backers.of(rider, backing).payer
        except Refusal as refusal:
            return refusal.sentence
        needed = own_part(stake, self.rulings.infamy_rule)
        can_pay = self.purses[payer.purse_id].owned.covers(needed)
        return "" if can_pay else f"{payer} cannot meet a stake of {needed}."

    @cached_property
    def _latest_between(self) -> dict[frozenset[str], Challenge]:
        return {frozenset(challenge.rider_subjects): challenge for challenge in self.challenges}

    @cached_property
    def _by_player(self) -> dict[int | None, list[Challenge]]:
        theirs = defaultdict(list)
        for challenge in self.challenges:
            for pk in challenge.rider_ids:
                theirs[pk].append(challenge)
        return theirs

    def _lapses(self, challenge: Challenge, riders: Pair[Jouster]) -> Iterable[str]:
        if challenge.match_id:
            # A knock-out's pair waits, whatever stops them, until it rides or has a walkover.
            is_on = any(joust.pk == challenge.joust_id for joust in self.round_jousts.jousts)
            yield "" if is_on else "The joust has been called off."
            return
        if challenge != self._latest_between[frozenset(challenge.rider_subjects)]:
            yield REPLACED
        if not self.is_high_noon and challenge.rank is None:
            yield CLOSED
        offers = challenge.wager.challenge, challenge.wager.counter or Tokens()
        for side in Side:
            yield self.round_jousts.bar_to_queueing(riders[side], challenge.joust_id)
        for side in Side:
            yield self.bar_to_staking(riders[side], challenge.backing[side], offers[side])


@Prepared
def challenge_ids(round_id: int) -> QuerySet[Challenge, int]:
    return _in_round(round_id).values_list("pk", flat=True)


@Prepared
def whole_challenges(ids: Collection[int]) -> QuerySet[Challenge]:
    return Challenge.objects.filter(pk__in=ids).whole()


@Prepared
def _of_player(round_id: int, pk: int) -> QuerySet[Challenge]:
    return _of_contenders(round_id, Q(player=pk))


@Prepared
def _of_npc(round_id: int, pk: int) -> QuerySet[Challenge]:
    return _of_contenders(round_id, Q(npc=pk))


@Prepared
def _around(round_id: int, challenge_id: int) -> QuerySet[Challenge]:
    both = Contender.objects.filter(challenge=challenge_id)
    either = Q(player__in=both.values("player")) | Q(npc__in=both.values("npc"))
    return _of_contenders(round_id, either)


def _of_contenders(round_id: int, which: Q) -> QuerySet[Challenge]:
    theirs = Contender.objects.filter(which).values("challenge")
    return _in_round(round_id).filter(pk__in=theirs).whole()


def _in_round(round_id: int) -> ChallengeQuerySet:
    return Challenge.objects.filter(joust__announcement__round=round_id)
