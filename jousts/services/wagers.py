from campaign.rules.kinds import Kind
from campaign.rules.phases import TimeOfDay
from campaign.rules.refusal import Objection, Refusal
from campaign.rules.results import Reckoning
from campaign.rules.tokens import Tokens
from campaign.rules.wording import listed
from campaign.services import ledger
from campaign.services.actions import Entry, action
from campaign.services.cast import Seat
from jousts.models import Bout, Joust, Npc, Offer
from jousts.rules import wager
from jousts.rules.backing import Backing
from jousts.rules.bout import Format, State, ending
from jousts.rules.sides import Pair, Side, pair
from jousts.services import bouts, cups, land, tilts
from jousts.services.bouts import LoadedBout
from jousts.services.riders import Entrant, Jouster, mount, player_id
from jousts.services.round_jousts import RoundJousts
from jousts.services.stakes import Backers, Pledge


@action(Kind.BOUT)
def challenge(
    entry: Entry,
    challenger: Entrant,
    challenged: Entrant,
    renown: int,
    backing: Backing = Backing.SELF,
) -> None:
    loaded = _meet_by_name(entry, (challenger, challenged))
    offer = Tokens(renown)
    wager.challenge(offer)
    bouts.back(entry, loaded, Side.CHALLENGER, backing)
    _offer(entry, loaded, Side.CHALLENGER, offer)
    entry.log(f"{loaded.riders[0]} challenged {loaded.riders[1]} for {offer}.")


@action(Kind.BOUT)
def on_terms(
    entry: Entry, riders: Pair[Entrant], pledges: Pair[Pledge], words: str, dice: int
) -> None:
    """A bout for land or on written terms, which opens and starts at once (W8)."""
    loaded = _meet_by_name(entry, riders)
    bouts.check_terms(loaded, pledges, words)
    bouts.write_terms(entry, loaded, pledges, words)
    for side, rider, pledge in zip(Side, loaded.riders, pledges, strict=True):
        if pledge.region and isinstance(rider, Seat):
            land.check(entry, rider, pledge.region, field=f"region_{side}")
    bouts.put_in_escrow(entry, loaded, pledges)
    entry.log(
        f"{listed(loaded.riders)} ride on terms. {_begin(entry, loaded, dice)}",
        bouts.stake_lines(loaded, pledges, words),
    )


@action(Kind.BOUT)
def ride_for(entry: Entry, bout: Bout, side: Side, backing: Backing) -> None:
    loaded = _wagering(entry, bout)
    backers = bouts.back(entry, loaded, side, backing)
    rider = loaded.riders[side]
    whom = "themself" if backers.rides_for == rider else backers.rides_for
    entry.log(f"{rider} rides for {whom}, staking from the purse of {backers.payer}.")


@action(Kind.BOUT)
def answer(entry: Entry, bout: Bout, offer: Tokens) -> None:
    """Accept, which starts the bout, or counter."""
    loaded = _wagering(entry, bout, Side.CHALLENGED)
    asked = loaded.bout.wager.challenge
    rider = loaded.riders[Side.CHALLENGED]
    if wager.answer(asked, offer) is wager.Answer.ACCEPT:
        started = start(entry, loaded, (asked, offer), loaded.bout.backing)
        entry.log(f"{rider} accepted with {offer}. {started}")
    else:
        _offer(entry, loaded, Side.CHALLENGED, offer)
        entry.log(f"{rider} countered with {offer}.")


@action(Kind.BOUT)
def raise_to(entry: Entry, bout: Bout, renown: int) -> None:
    loaded = _wagering(entry, bout, Side.CHALLENGER)
    offer = Tokens(renown)
    wager.raise_to(loaded.bout.wager.challenge, offer)
    _offer(entry, loaded, Side.CHALLENGER, offer)
    entry.log(f"{loaded.riders[Side.CHALLENGER]} raised to {offer}.")


@action(Kind.BOUT)
def ride(entry: Entry, bout: Bout) -> None:
    loaded = _wagering(entry, bout, Side.CHALLENGER)
    asked, counter = loaded.bout.wager.challenge, loaded.bout.wager.counter
    assert counter is not None
    started = start(entry, loaded, (asked, counter), loaded.bout.backing)
    entry.log(f"{loaded.riders[Side.CHALLENGER]} rides for {asked} against {counter}. {started}")


@action(Kind.BOUT)
def demur(entry: Entry, bout: Bout, side: Side, infamy: int = 0) -> None:
    """Either rider may, out of turn too: their purse may no longer meet their own offer."""
    add_demurral(entry, _wagering(entry, bout), side, infamy)


def add_demurral(entry: Entry, loaded: LoadedBout, side: Side, infamy: int) -> None:
    reckoning = demurral(entry, loaded, side, infamy)
    bouts.record(entry, loaded, reckoning)
    entry.log(f"{reckoning.sentence}.")


def demurral(entry: Entry, loaded: LoadedBout, side: Side, infamy: int) -> Reckoning:
    rider, shame = loaded.riders[side], Tokens(infamy=infamy)
    if shame and isinstance(rider, Npc):
        raise Refusal(f"{rider} is an NPC, and has no purse to take infamy.", field="infamy")
    sentence = ending(State.DEMURRED, side, loaded.riders, Format(loaded.bout.format))
    return Reckoning(
        f"{sentence}, and took {shame}" if shame else sentence,
        State.DEMURRED,
        side,
        ledger.against_the_bank(entry.campaign, {rider.purse_id: shame}),
    )


def meet(
    entry: Entry, riders: Pair[Jouster], round_jousts: RoundJousts, drawn_at: Joust | None = None
) -> LoadedBout:
    """Open a bout between two who may ride (W1, W11). A knock-out's draw says who rides on."""
    round_ = entry.today.playing().round
    if entry.today.time_of_day is not TimeOfDay.HIGH_NOON:
        entry.add_objections(Objection("A bout opens during High Noon.", clause="W1", about="noon"))
    for rider in riders:
        for refusal in round_jousts.against_riding(rider, is_drawn=bool(drawn_at)):
            if not isinstance(refusal, Objection):
                raise refusal
            entry.add_objections(refusal)
    here, there = (round_jousts.joust_of.get(player_id(rider) or 0) for rider in riders)
    if here and there and here != there:
        entry.add_objections(
            Objection(
                f"{riders[0]} is at {here}, and {riders[1]} is at {there}.",
                clause="W1",
                about="apart",
            )
        )
    loaded = bouts.open_bout(entry, round_, drawn_at or round_jousts.joust_for(riders), riders)
    if loaded.bout.format == Format.TILT:
        tilts.copy_sheets(entry, loaded)
    return loaded


def _meet_by_name(entry: Entry, entrants: Pair[Entrant]) -> LoadedBout:
    round_jousts = RoundJousts(entry.today.playing().round)
    return meet(entry, pair(lambda side: mount(entry, entrants[side])), round_jousts)


def _wagering(entry: Entry, bout: Bout, turn: Side | None = None) -> LoadedBout:
    loaded = bouts.still_open(entry, bout)
    if loaded.bout.staked:
        raise Refusal("The stakes are agreed. A rider can still yield.", clause="W11")
    if turn not in (None, loaded.bout.wager.turn):
        raise Refusal(f"It is for {loaded.riders[loaded.bout.wager.turn]} to answer.", clause="W4")
    return loaded


def _offer(entry: Entry, loaded: LoadedBout, side: Side, offer: Tokens) -> None:
    backers = Backers.of(loaded.riders[side], loaded.bout.backing[side])
    bouts.require_stake(entry, loaded.bout, backers, offer)
    entry.add(Offer, bout=loaded.bout, side=side, renown=offer.renown, infamy=offer.infamy)


def start(
    entry: Entry,
    loaded: LoadedBout,
    stakes: Pair[Tokens],
    backing: Pair[Backing],
    dice: int | None = None,
) -> str:
    """With no `dice`, the stakes say how many."""
    bouts.put_in_escrow(entry, loaded, pair(lambda s: Pledge(stakes[s], backing=backing[s])))
    if dice is None and loaded.bout.format == Format.CUPS:
        dice = loaded.bout.cup_rulings.rules.dice_for(stakes)
    return _begin(entry, loaded, dice or 0)


def _begin(entry: Entry, loaded: LoadedBout, dice: int) -> str:
    match Format(loaded.bout.format):
        case Format.CUPS:
            return cups.fill(entry, loaded.bout, dice)
        case Format.TILT:
            return tilts.begin(entry, loaded)
