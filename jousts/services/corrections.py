"""Bouts put right after the fact (W12). The tokens move now, into debt if they must."""

from dataclasses import dataclass

from campaign.models import Round
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Question, Refusal
from campaign.rules.tokens import Tokens
from campaign.services import ledger, titles
from campaign.services.actions import Entry, action
from jousts.models import Bout, Offer, Result, Stake
from jousts.rules import wager
from jousts.rules.bout import State
from jousts.rules.sides import Pair, Side, pair
from jousts.services import bouts, duels, stakes, wagers
from jousts.services.bouts import LoadedBout
from jousts.services.riders import Entrant, Jouster, mount
from jousts.services.round_jousts import RoundJousts
from jousts.services.stakes import Backers, Pledge


@dataclass(frozen=True)
class Slip:
    """A whole bout as paper records it."""

    pledges: Pair[Pledge]
    state: State
    # The victor, or the rider who demurred.
    side: Side | None = None
    words: str = ""
    # The infamy for demurring.
    shame: int = 0

    @property
    def victor(self) -> Side | None:
        return self.side if self.state is State.WON else None


@action(Kind.CORRECTION)
def enter_late(entry: Entry, round_: Round, riders: Pair[Entrant], slip: Slip) -> None:
    mounted = pair(lambda side: mount(entry, riders[side]))
    round_jousts = RoundJousts(round_)
    for bout in round_jousts.bouts:
        if _is_same_bout(bout, mounted, slip):
            sentence = (
                f"Round {round_.number} already has these riders, stakes and result, as {bout}. "
                "Did they ride it twice?"
            )
            entry.ask(Question(sentence, go_ahead="Yes, enter a second bout"))
    loaded = bouts.open_bout(entry, round_, round_jousts.joust_for(mounted), mounted)
    _rewrite(entry, loaded, slip, f"Entered late for round {round_.number}")


@action(Kind.CORRECTION)
def correct(entry: Entry, bout: Bout, slip: Slip, reason: str) -> None:
    _rewrite(entry, _finished(entry, bout), slip, f"Bout {bout.number} corrected ({reason})")


@action(Kind.CORRECTION)
def change_victor(entry: Entry, bout: Bout, victor: Side, reason: str) -> None:
    """A correction that leaves the stakes as they were."""
    loaded = _finished(entry, bout)
    staked, backing = loaded.bout.staked, loaded.bout.backing
    if staked is None:
        raise Refusal("Nothing was staked on that bout. Correct it in full.", clause="W12")
    if loaded.bout.victor is victor:
        raise Refusal(f"{loaded.riders[victor]} is already its victor.")
    pledges = pair(lambda side: Pledge(staked[side].tokens, staked[side].region, backing[side]))
    slip = Slip(pledges, State.WON, victor, loaded.bout.words)
    _rewrite(entry, loaded, slip, f"Bout {bout.number} corrected ({reason})")


@action(Kind.CORRECTION)
def void(entry: Entry, bout: Bout, reason: str) -> None:
    loaded = _finished(entry, bout)
    earlier = loaded.bout.result
    if loaded.bout.state is State.VOID:
        raise Refusal("That bout is already void.")
    _pay(entry, earlier, {}, f"Void: {loaded}")
    bouts.add_result(entry, loaded, State.VOID, None, {})
    sentence = f"Bout {bout.number}, {loaded}, was made void ({reason})."
    told = [*titles.give_back(entry, bout), *duels.drop_with_its_demurral(entry, bout)]
    entry.log(" ".join([sentence, *told]))


def _is_same_bout(bout: Bout, riders: Pair[Jouster], slip: Slip) -> bool:
    """Whichever of them the paper names as the challenger."""
    staked = bout.staked
    if staked is None or bout.state is not slip.state:
        return False
    recorded = {
        (bout.rider_subjects[side], staked[side].tokens, staked[side].region, bout.victor is side)
        for side in Side
    }
    written = {
        (riders[side].subject, pledge.tokens, pledge.region, slip.victor is side)
        for side, pledge in zip(Side, slip.pledges, strict=True)
    }
    return recorded == written


def _finished(entry: Entry, bout: Bout) -> LoadedBout:
    loaded = bouts.reread(entry, bout)
    if loaded.bout.state is State.OPEN:
        raise Refusal("That bout is still open. Finish it, or abandon it.", clause="W12")
    return loaded


def _rewrite(entry: Entry, loaded: LoadedBout, slip: Slip, why: str) -> None:
    earlier = loaded.bout.result
    is_same_ending = earlier is not None and (earlier.state, earlier.side) == (
        slip.state,
        slip.side,
    )
    if slip.state is State.DEMURRED:
        told, details = _as_demurral(entry, loaded, slip, why), []
    else:
        told = _as_ridden(entry, loaded, slip, why)
        has_stakes = not entry.campaign.is_tourney
        details = bouts.stake_lines(loaded, slip.pledges, slip.words) if has_stakes else []
    if not is_same_ending:
        told += duels.drop_with_its_demurral(entry, loaded.bout)
    entry.log(" ".join(dict.fromkeys(told)), details)


def _as_demurral(entry: Entry, loaded: LoadedBout, slip: Slip, why: str) -> list[str]:
    assert slip.side is not None
    earlier, asked = loaded.bout.result, slip.pledges[Side.CHALLENGER].tokens
    if asked.renown and asked != loaded.bout.wager.challenge:
        entry.add(Offer, bout=loaded.bout, side=Side.CHALLENGER, renown=asked.renown)
    payouts, sentence = wagers.demurral(entry, loaded, slip.side, slip.shame)
    _pay(entry, earlier, payouts, f"{why}: {sentence}".removesuffix("."))
    return [f"{why}: {sentence}", *titles.give_back(entry, loaded.bout)]


def _as_ridden(entry: Entry, loaded: LoadedBout, slip: Slip, why: str) -> list[str]:
    if slip.words or any(pledge.region for pledge in slip.pledges):
        bouts.check_terms(loaded, slip.pledges, slip.words)
    else:
        _check_wager(slip)
    earlier, touches_land = loaded.bout.result, _touches_land(loaded.bout, slip)
    staked = pair(lambda side: _restake(loaded, side, slip.pledges[side]))
    staked = pair(lambda s: bouts.add_stake(entry, loaded, staked[s], slip.pledges[s].region))
    bouts.write_terms(entry, loaded, slip.pledges, slip.words)
    payouts = stakes.payouts(loaded.bout, staked, slip.victor)
    result = bouts.add_result(entry, loaded, slip.state, slip.victor, payouts)
    sentence = f"{why}: {bouts.outcome(loaded, slip.state, slip.victor)}"
    _pay(entry, earlier, payouts, sentence.removesuffix("."))
    if not touches_land:
        return [sentence]
    told = [sentence, *titles.give_back(entry, loaded.bout)]
    return told + bouts.take_land(entry, loaded, result, staked, slip.victor)


def _touches_land(bout: Bout, slip: Slip) -> bool:
    """Not if it keeps the victor and the regions staked."""
    was = [stake.region for stake in bout.staked or ()]
    return (bout.victor, was) != (slip.victor, [pledge.region for pledge in slip.pledges])


def _check_wager(slip: Slip) -> None:
    """W12 skips the purses, and not what makes a wager."""
    challenge, answer = (pledge.tokens for pledge in slip.pledges)
    side = Side.CHALLENGER
    try:
        wager.challenge(challenge)
        side = Side.CHALLENGED
        wager.answer(challenge, answer)
    except Refusal as refusal:
        refusal.field += f"_{side}"
        raise


def _restake(loaded: LoadedBout, side: Side, pledge: Pledge) -> Stake:
    """Unless the backing is what is corrected, the purses stay those of the day."""
    if (was := loaded.bout.staked) and loaded.bout.backing[side] is pledge.backing:
        purses = {"purse_id": was[side].purse_id, "winnings_to_id": was[side].winnings_to_id}
        return Stake(side=side, **vars(pledge.tokens), **purses)
    return Backers.of(loaded.riders[side], pledge.backing).stake(side, pledge.tokens)


def _pay(entry: Entry, earlier: Result | None, due: dict[int, Tokens], reason: str) -> None:
    """Move only the difference between what was paid and what is due."""
    for paid in earlier.payouts.all() if earlier else ():
        due[paid.purse_id] = due.get(paid.purse_id, Tokens()) - paid.tokens
    ledger.rebalance(entry, due, reason)
