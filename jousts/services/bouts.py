"""What every bout goes through, whatever its format: opening, escrow and settling."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaign.models import Region, Round
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.rules.wording import listed
from campaign.services import ledger
from campaign.services.actions import Entry, action
from campaign.services.roll import Seat
from jousts.models import (
    Bout,
    CupRulings,
    Joust,
    Payout,
    Result,
    Rider,
    RiderBacking,
    Rulings,
    Stake,
    WrittenTerms,
)
from jousts.rules import wager
from jousts.rules.backing import Backing
from jousts.rules.bout import Format, State
from jousts.rules.sides import Pair, Side, pair
from jousts.services import land, stakes
from jousts.services.stakes import Backers, Pledge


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


def back(entry: Entry, riding: Riding, side: Side, backing: Backing) -> Backers:
    entry.add(RiderBacking, bout=riding.bout, side=side, backing=backing)
    return Backers.of(riding.riders[side], backing)


def check_terms(pledges: Pair[Pledge], words: str) -> None:
    tokens, regions = pair(lambda s: pledges[s].tokens), pair(lambda s: bool(pledges[s].region))
    wager.on_terms(tokens, regions, words)


def write_terms(entry: Entry, riding: Riding, pledges: Pair[Pledge], words: str) -> None:
    if words != riding.bout.words:
        entry.add(WrittenTerms, bout=riding.bout, words=words)
    for side in Side:
        back(entry, riding, side, pledges[side].backing)


def stake_lines(riding: Riding, pledges: Pair[Pledge], words: str) -> list[str]:
    lines = [f"{riding.riders[side]} staked {pledges[side]}." for side in Side]
    return [*lines, f"Terms: {words}"] if words else lines


def add_stake(entry: Entry, riding: Riding, stake: Stake, region: Region | None = None) -> Stake:
    stake.action, stake.bout, stake.region = entry.action, riding.bout, region
    stake.save()
    return stake


def put_in_escrow(entry: Entry, riding: Riding, pledges: Pair[Pledge]) -> None:
    for side, pledge in zip(Side, pledges, strict=True):
        backers = Backers.of(riding.riders[side], pledge.backing)
        stake = add_stake(entry, riding, backers.stake(side, pledge.tokens), pledge.region)
        ledger.require(entry, stake.purse_id, backers.payer, stake.tokens, "W5")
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
    bout, staked, sentence = riding.bout, riding.bout.staked, outcome(riding, state, victor)
    if staked is None:
        add_result(entry, riding, state, None, {})
        return sentence
    for source, target, tokens in stakes.movements(bout, staked, victor):
        ledger.move(entry, ledger.escrow(source), target, tokens, sentence.removesuffix("."))
    result = add_result(entry, riding, state, victor, stakes.payouts(bout, staked, victor))
    return " ".join([sentence, *take_land(entry, riding, result, staked, victor)])


def take_land(
    entry: Entry, riding: Riding, result: Result, staked: Pair[Stake], victor: Side | None
) -> list[str]:
    if victor is None:
        return []
    loser = victor.other
    return land.convey(entry, result, staked[loser], riding.riders[loser], riding.riders[victor])


def add_result(
    entry: Entry, riding: Riding, state: State, side: Side | None, paid: Mapping[int, Tokens]
) -> Result:
    result = entry.add(Result, bout=riding.bout, state=state, side=side)
    for purse, net in paid.items():
        entry.add(Payout, result=result, purse_id=purse, renown=net.renown, infamy=net.infamy)
    entry.changes(*riding.riders)
    if riding.bout.joust_id:
        entry.reads(Joust.subject_for(riding.bout.joust_id))
    return result


def outcome(riding: Riding, state: State, victor: Side | None) -> str:
    if victor is not None:
        return f"{riding.riders[victor]} unhorsed {riding.riders[victor.other]}."
    return f"The bout between {listed(riding.riders)} was {state}."
