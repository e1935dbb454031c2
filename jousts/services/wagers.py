from campaign.rules.phases import TimeOfDay
from campaign.rules.refusal import Objection, Refusal
from campaign.rules.tokens import Tokens
from campaign.rules.wording import listed
from campaign.services import ledger
from campaign.services.actions import Entry, action
from campaign.services.roll import Seat
from jousts.models import Bout, Npc, Offer
from jousts.rules import wager
from jousts.rules.backing import Backing
from jousts.rules.bout import State
from jousts.rules.cups import CupDice
from jousts.rules.sides import Pair, Side, pair
from jousts.services import bouts, cups, land, tilts
from jousts.services.bouts import Riding
from jousts.services.lists import Lists
from jousts.services.riders import Entrant, mount, player_id
from jousts.services.stakes import Backers, Pledge


@action("bout")
def challenge(
    entry: Entry,
    challenger: Entrant,
    challenged: Entrant,
    renown: int,
    backing: Backing = Backing.SELF,
) -> None:
    riding = _meet(entry, challenger, challenged)
    offer = Tokens(renown)
    wager.challenge(offer)
    bouts.back(entry, riding, Side.CHALLENGER, backing)
    _offer(entry, riding, Side.CHALLENGER, offer)
    entry.tell(f"{riding.riders[0]} challenged {riding.riders[1]} for {offer}.")


@action("bout")
def on_terms(
    entry: Entry, riders: Pair[Entrant], pledges: Pair[Pledge], words: str, dice: int
) -> None:
    """A bout for land or on written terms, which opens and starts at once (W8)."""
    riding = _meet(entry, *riders)
    bouts.check_terms(riding, pledges, words)
    bouts.write_terms(entry, riding, pledges, words)
    for side, rider, pledge in zip(Side, riding.riders, pledges, strict=True):
        if pledge.region and isinstance(rider, Seat):
            land.check(entry, rider, pledge.region, field=f"region_{side}")
    bouts.put_in_escrow(entry, riding, pledges)
    bout = riding.bout
    started = tilts.begin(entry, riding) if bout.is_tilt else cups.fill(entry, bout, dice)
    entry.tell(
        f"{listed(riding.riders)} ride on terms. {started}",
        bouts.stake_lines(riding, pledges, words),
    )


@action("bout")
def ride_for(entry: Entry, bout: Bout, side: Side, backing: Backing) -> None:
    riding = _wagering(entry, bout)
    backers = bouts.back(entry, riding, side, backing)
    rider = riding.riders[side]
    whom = "themself" if backers.rides_for == rider else backers.rides_for
    entry.tell(f"{rider} rides for {whom}, staking from the purse of {backers.payer}.")


@action("bout")
def answer(entry: Entry, bout: Bout, offer: Tokens) -> None:
    """Accept, which starts the bout, or counter."""
    riding = _wagering(entry, bout, Side.CHALLENGED)
    asked = riding.bout.wager.challenge
    rider = riding.riders[Side.CHALLENGED]
    if wager.answer(asked, offer) is wager.Answer.ACCEPT:
        entry.tell(f"{rider} accepted with {offer}. {_start(entry, riding, (asked, offer))}")
    else:
        _offer(entry, riding, Side.CHALLENGED, offer)
        entry.tell(f"{rider} countered with {offer}.")


@action("bout")
def raise_to(entry: Entry, bout: Bout, renown: int) -> None:
    riding = _wagering(entry, bout, Side.CHALLENGER)
    offer = Tokens(renown)
    wager.raise_to(riding.bout.wager.challenge, offer)
    _offer(entry, riding, Side.CHALLENGER, offer)
    entry.tell(f"{riding.riders[Side.CHALLENGER]} raised to {offer}.")


@action("bout")
def ride(entry: Entry, bout: Bout) -> None:
    riding = _wagering(entry, bout, Side.CHALLENGER)
    asked, counter = riding.bout.wager.challenge, riding.bout.wager.counter
    assert counter is not None
    started = _start(entry, riding, (asked, counter))
    entry.tell(f"{riding.riders[Side.CHALLENGER]} rides for {asked} against {counter}. {started}")


@action("bout")
def demur(entry: Entry, bout: Bout, side: Side, infamy: int = 0) -> None:
    """Either rider may, out of turn too: their purse may no longer meet their own offer."""
    riding = _wagering(entry, bout)
    rider, shame = riding.riders[side], Tokens(infamy=infamy)
    if shame and isinstance(rider, Npc):
        raise Refusal(f"{rider} is an NPC, and has no purse to take infamy.", field="infamy")
    payouts = {rider.purse_id: shame, ledger.bank(entry.campaign): -shame}
    bouts.add_result(entry, riding, State.DEMURRED, side, payouts)
    ledger.rebalance(entry, payouts, f"Demurred against {riding.riders[side.other]}")
    entry.tell(f"{rider} demurred, and took {shame}." if shame else f"{rider} demurred.")


def _meet(entry: Entry, challenger: Entrant, challenged: Entrant) -> Riding:
    round_ = entry.today.playing().round
    riders = mount(entry, challenger), mount(entry, challenged)
    lists = Lists(round_)
    if entry.today.time_of_day is not TimeOfDay.HIGH_NOON:
        entry.hear(Objection("A bout opens during High Noon.", clause="W1", about="noon"))
    for rider in riders:
        for refusal in lists.against_riding(rider):
            if not isinstance(refusal, Objection):
                raise refusal
            entry.hear(refusal)
    here, there = (lists.joust_of.get(player_id(rider) or 0) for rider in riders)
    if here and there and here != there:
        entry.hear(
            Objection(
                f"{riders[0]} is at {here}, and {riders[1]} is at {there}.",
                clause="W1",
                about="apart",
            )
        )
    riding = bouts.open_bout(entry, round_, lists.joust_for(riders), riders)
    if riding.bout.is_tilt:
        tilts.copy_sheets(entry, riding)
    return riding


def _wagering(entry: Entry, bout: Bout, turn: Side | None = None) -> Riding:
    riding = bouts.still_open(entry, bout)
    if riding.bout.staked:
        raise Refusal("The stakes are agreed. A rider can still yield.", clause="W11")
    if turn not in (None, riding.bout.wager.turn):
        raise Refusal(f"It is for {riding.riders[riding.bout.wager.turn]} to answer.", clause="W4")
    return riding


def _offer(entry: Entry, riding: Riding, side: Side, offer: Tokens) -> None:
    payer = Backers.of(riding.riders[side], riding.bout.backing[side]).payer
    ledger.require(entry, payer.purse_id, payer, offer, "W5")
    entry.add(Offer, bout=riding.bout, side=side, renown=offer.renown, infamy=offer.infamy)


def _start(entry: Entry, riding: Riding, stakes: Pair[Tokens]) -> str:
    backing = riding.bout.backing
    bouts.put_in_escrow(entry, riding, pair(lambda s: Pledge(stakes[s], backing=backing[s])))
    if riding.bout.is_tilt:
        return tilts.begin(entry, riding)
    dice = CupDice(riding.bout.cup_rulings.cup_dice).for_stakes(stakes)
    return cups.fill(entry, riding.bout, dice)
