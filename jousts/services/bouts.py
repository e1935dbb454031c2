"""What every bout goes through, whatever its format: opening, escrow and settling."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from campaign.models import Round
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.rules.wording import listed
from campaign.services import ledger
from campaign.services.actions import Entry, action
from campaign.services.roll import Seat
from jousts.models import Bout, CupRulings, Joust, Payout, Result, Rider, Rulings, Stake
from jousts.rules.bout import Format, State
from jousts.rules.settlement import Payment, StakedInfamy, settle
from jousts.rules.sides import Pair, Side, pair


@dataclass(frozen=True)
class Riding:
    """A bout as it stands inside a transaction, with its riders."""

    bout: Bout
    riders: Pair[Seat]

    def __str__(self) -> str:
        return f"{self.riders[0]} against {self.riders[1]}"


def open_bout(entry: Entry, round_: Round, joust: Joust | None, riders: Pair[Seat]) -> Riding:
    if riders[0].pk == riders[1].pk:
        raise Refusal("A bout needs two different riders.", clause="W1", field="challenged")
    rulings = Rulings.of(entry.campaign)
    bout = entry.add(
        Bout,
        round=round_,
        joust=joust,
        format=joust.notice.format if joust else Format.CUPS,
        staked_infamy=rulings.staked_infamy,
    )
    entry.add(CupRulings, bout=bout, cup_dice=rulings.cup_dice, scoring=rulings.scoring)
    for side in Side:
        entry.add(Rider, bout=bout, side=side, player_id=riders[side].pk)
    entry.is_about(bout)
    entry.changes(*riders)
    entry.reads(*filter(None, [joust]))
    return Riding(bout, riders)


def reread(entry: Entry, bout: Bout) -> Riding:
    entry.refuse_if_stale(bout)
    found = Bout.objects.whole().filter(pk=bout.pk, round__campaign=entry.campaign).first()
    if found is None:
        raise Refusal("That bout's challenge has been undone.")
    entry.is_about(found)
    seats = entry.roll.only(found.player_ids)
    return Riding(found, pair(lambda side: seats[found.player_ids[side]]))


def still_open(entry: Entry, bout: Bout) -> Riding:
    riding = reread(entry, bout)
    if riding.bout.state is not State.OPEN:
        raise Refusal("That bout is over. Control can undo or correct its result.", clause="W12")
    return riding


def under_way(entry: Entry, bout: Bout) -> Riding:
    riding = still_open(entry, bout)
    if riding.bout.staked is None:
        raise Refusal("The riders have not yet agreed a stake.", clause="W3")
    return riding


def add_stakes(entry: Entry, riding: Riding, tokens: Pair[Tokens]) -> Pair[Stake]:
    return pair(
        lambda side: entry.add(
            Stake,
            bout=riding.bout,
            side=side,
            purse_id=riding.riders[side].purse_id,
            renown=tokens[side].renown,
            infamy=tokens[side].infamy,
        )
    )


def put_in_escrow(entry: Entry, riding: Riding, tokens: Pair[Tokens]) -> None:
    for side, stake in zip(Side, add_stakes(entry, riding, tokens), strict=True):
        ledger.require(entry, stake.purse_id, riding.riders[side], stake.tokens, "W5")
        reason = f"Staked against {riding.riders[side.other]}"
        ledger.move(entry, stake.purse_id, ledger.escrow(stake.purse_id), stake.tokens, reason)
    entry.changes(*riding.riders)


@action("bout")
def call(entry: Entry, bout: Bout, victor: Side | None) -> None:
    """Record the result alone: a victory, a yield or, with no victor, a draw."""
    riding = under_way(entry, bout)
    entry.tell(finish(entry, riding, State.DRAWN if victor is None else State.WON, victor))


@action("bout")
def abandon(entry: Entry, bout: Bout) -> None:
    entry.tell(finish(entry, still_open(entry, bout), State.ABANDONED))


def finish(entry: Entry, riding: Riding, state: State, victor: Side | None = None) -> str:
    """End an open bout and empty its escrow. Returns the sentence that says how."""
    stakes = riding.bout.staked
    if stakes:
        for paid in _payments(riding.bout, stakes, victor):
            escrow = ledger.escrow(stakes[paid.staker].purse_id)
            reason = outcome(riding, state, victor).removesuffix(".")
            ledger.move(entry, escrow, stakes[paid.receiver].purse_id, paid.tokens, reason)
    add_result(entry, riding, state, victor, payouts(riding.bout, stakes, victor) if stakes else {})
    return outcome(riding, state, victor)


def payouts(bout: Bout, stakes: Pair[Stake], victor: Side | None) -> dict[int, Tokens]:
    """What this ending leaves each purse better or worse off by."""
    net: dict[int, Tokens] = defaultdict(Tokens)
    for paid in _payments(bout, stakes, victor):
        net[stakes[paid.staker].purse_id] -= paid.tokens
        net[stakes[paid.receiver].purse_id] += paid.tokens
    return net


def add_result(
    entry: Entry, riding: Riding, state: State, side: Side | None, paid: Mapping[int, Tokens]
) -> None:
    result = entry.add(Result, bout=riding.bout, state=state, side=side)
    for purse, net in paid.items():
        entry.add(Payout, result=result, purse_id=purse, renown=net.renown, infamy=net.infamy)
    entry.changes(*riding.riders)
    if riding.bout.joust_id:
        entry.reads(Joust.subject_for(riding.bout.joust_id))


def outcome(riding: Riding, state: State, victor: Side | None) -> str:
    if victor is not None:
        return f"{riding.riders[victor]} unhorsed {riding.riders[victor.other]}."
    return f"The bout between {listed(riding.riders)} was {state}."


def _payments(bout: Bout, stakes: Pair[Stake], victor: Side | None) -> Iterator[Payment]:
    return settle(pair(lambda side: stakes[side].tokens), victor, StakedInfamy(bout.staked_infamy))
