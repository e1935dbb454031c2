"""A whole bout as paper records it: entered late, or put in place of what was recorded (W12)."""

from dataclasses import dataclass, replace

from campaign.models import Round, Settlement
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Question, Refusal
from campaign.rules.results import VOID, Reckoning, When
from campaign.services import row_changes, settlements
from campaign.services.actions import Entry, action
from campaign.services.cast import Seat
from jousts.models import Bout, Challenge, Offer, Stake
from jousts.rules import wager
from jousts.rules.bout import State
from jousts.rules.sides import Pair, Side, pair
from jousts.services import bouts, duels, land, progress, wagers
from jousts.services.bouts import LoadedBout
from jousts.services.riders import Entrant, Jouster, mount, npc, player_id
from jousts.services.round_jousts import RoundJousts
from jousts.services.stakes import Backers, Pledge


@dataclass(frozen=True)
class Slip:
    riders: Pair[Entrant]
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

    @property
    def rider_subjects(self) -> Pair[str]:
        return pair(lambda side: self.riders[side].subject)


@action(Kind.BOUT)
def enter_late(entry: Entry, round_: Round, slip: Slip, waiting: Challenge | None = None) -> None:
    """`waiting` is the pair in a knock-out whose match it was, if it was one."""
    round_jousts = RoundJousts(round_)
    for bout in round_jousts.bouts:
        if _is_same_bout(bout, slip):
            sentence = (
                f"Round {round_.number} already has these riders and this result, as {bout}. "
                "Did it happen twice?"
            )
            entry.ask(Question(sentence, go_ahead="Yes, enter a second bout"))
    loaded = _open(entry, round_jousts, slip)
    if waiting:
        progress.count_as_its_match(entry, loaded.bout, waiting)
    reckoning = _write_down(entry, loaded, slip, settlements.last_in(entry, round_.number))
    bouts.record(entry, loaded, reckoning)
    _log(entry, f"Entered late for round {round_.number}", loaded, slip, reckoning)


@action(Kind.CORRECTION)
def put_right(entry: Entry, mistake: Settlement, slip: Slip | None, reason: str) -> None:
    """With no slip, it is made void."""
    settlements.require_standing(entry, mistake)
    loaded = bouts.reread(entry, mistake.bouts.get())
    number = loaded.bout.number
    if slip is None:
        nothing = Reckoning(str(loaded), state=VOID)
        bouts.record(entry, loaded, nothing, replaces=mistake, reason=reason)
        entry.log(f"Bout {number}, {loaded}, was made void ({reason}).")
    else:
        progress.require_last_attempt(entry, loaded.bout)
        if slip.rider_subjects != loaded.bout.rider_subjects:
            loaded = _reseat(entry, loaded, slip)
        reckoning = _write_down(entry, loaded, slip, mistake.when)
        bouts.record(entry, loaded, reckoning, replaces=mistake, reason=reason)
        _log(entry, f"Bout {number} put right ({reason})", loaded, slip, reckoning)
    duels.tell_of_a_lost_demurral(entry, loaded.bout, mistake)


def _reseat(entry: Entry, wrong: LoadedBout, slip: Slip) -> LoadedBout:
    """The wrong name was entered. It is still the same bout, with its number and its passes."""
    bout = wrong.bout
    if progress.match_of(bout):
        raise Refusal("The draw says who rides in a knock-out.", clause="D2", field="challenger")
    changed = {side for side in Side if slip.rider_subjects[side] != bout.rider_subjects[side]}
    riders = pair(lambda s: mount(entry, slip.riders[s]) if s in changed else wrong.riders[s])
    bouts.require_two(riders)
    for row in bout.riders.filter(side__in=changed):
        rider = riders[row.side]
        mounted = {"player_id": player_id(rider), "npc_id": rider.pk if npc(rider) else None}
        row_changes.overwrite(entry, row, mounted)
    joust = RoundJousts(bout.round).joust_for(riders)
    row_changes.overwrite(entry, bout, {"joust_id": joust.pk if joust else None})
    entry.changes(*wrong.riders)
    return replace(bouts.reread(entry, bout), reseated=frozenset(changed))


def _open(entry: Entry, round_jousts: RoundJousts, slip: Slip) -> LoadedBout:
    assert round_jousts.round is not None
    riders = pair(lambda side: mount(entry, slip.riders[side]))
    return bouts.open_bout(entry, round_jousts.round, round_jousts.joust_for(riders), riders)


def _log(entry: Entry, heading: str, loaded: LoadedBout, slip: Slip, reckoning: Reckoning) -> None:
    has_stakes = slip.state is not State.DEMURRED and not entry.campaign.is_tourney
    details = bouts.stake_lines(loaded, slip.pledges, slip.words) if has_stakes else []
    entry.log(f"{heading}: {reckoning.sentence}.", details)


def _is_same_bout(bout: Bout, slip: Slip) -> bool:
    """Whichever of them the paper names as the challenger."""
    result, staked = bout.result, bout.staked
    if result is None or result.state != slip.state:
        return False
    recorded = {(bout.rider_subjects[side], result.side == side) for side in Side}
    written = {(slip.rider_subjects[side], slip.side == side) for side in Side}
    if staked is None or recorded != written:
        return recorded == written
    pledges = dict(zip(slip.rider_subjects, slip.pledges, strict=True))
    return all(
        (stake.tokens, stake.region) == (pledges[rider].tokens, pledges[rider].region)
        for rider, stake in zip(bout.rider_subjects, staked, strict=True)
    )


def _write_down(entry: Entry, loaded: LoadedBout, slip: Slip, when: When) -> Reckoning:
    """Add what the slip says of the wager. Returns what its result comes to."""
    answer = slip.pledges[Side.CHALLENGED]
    is_unanswered = not (loaded.bout.staked or answer.tokens or answer.region)
    is_abandoned_unanswered = slip.state is State.ABANDONED and is_unanswered
    if slip.state is not State.DEMURRED and not is_abandoned_unanswered:
        return _as_ridden(entry, loaded, slip, when)
    asked = slip.pledges[Side.CHALLENGER].tokens
    if asked.renown and asked != loaded.bout.wager.challenge:
        entry.add(Offer, bout=loaded.bout, side=Side.CHALLENGER, renown=asked.renown)
    if slip.side is None:
        return bouts.reckoning_of(entry, loaded, slip.state)
    return wagers.demurral(entry, loaded, slip.side, slip.shame)


def _as_ridden(entry: Entry, loaded: LoadedBout, slip: Slip, when: When) -> Reckoning:
    if slip.words or any(pledge.region for pledge in slip.pledges):
        bouts.check_terms(loaded, slip.pledges, slip.words)
    else:
        _check_wager(slip)
    stakes = pair(lambda side: _restake(entry, loaded, side, slip.pledges[side]))
    staked = pair(lambda s: bouts.add_stake(entry, loaded, stakes[s], slip.pledges[s].region))
    bouts.write_terms(entry, loaded, slip.pledges, slip.words)
    reckoning = bouts.reckoning_of(entry, loaded, slip.state, slip.victor, staked)
    if slip.victor is None or (region := staked[slip.victor.other].region) is None:
        return reckoning
    if land.changed_hands_during(entry.cast, loaded.bout, region.pk, ended=when):
        return bouts.without_its_land(entry, reckoning, region)
    loser = loaded.riders[slip.victor.other]
    assert isinstance(loser, Seat)
    land.ask_unless_held(entry, loser, region, when)
    return reckoning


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


def _restake(entry: Entry, loaded: LoadedBout, side: Side, pledge: Pledge) -> Stake:
    """The purses are those of the day, whatever House or alliance the rider has joined since."""
    was = loaded.bout.staked
    if was and loaded.bout.backing[side] is pledge.backing and side not in loaded.reseated:
        purses = {"purse_id": was[side].purse_id, "winnings_to_id": was[side].winnings_to_id}
        return Stake(side=side, **vars(pledge.tokens), **purses)
    rider: Jouster = loaded.riders[side]
    if isinstance(rider, Seat):
        rider = entry.cast.as_in_round(rider, loaded.bout.round.number)
    return Backers.of(rider, pledge.backing).stake(side, pledge.tokens)
