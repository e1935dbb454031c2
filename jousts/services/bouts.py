"""What every bout goes through, whatever its format: opening, escrow and settling."""

from dataclasses import asdict, dataclass, replace

from campaign.models import Region, Round, Settlement
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.rules.results import Cause, Movement, Reckoning
from campaign.rules.tokens import Tokens
from campaign.services import ledger, referees, settlements
from campaign.services.actions import Entry, action
from jousts.models import (
    Bout,
    CupRulings,
    Joust,
    Npc,
    Rider,
    RiderBacking,
    Rulings,
    Stake,
    TiltRulings,
    WrittenTerms,
)
from jousts.models.bouts import whole_bouts
from jousts.rules import wager
from jousts.rules.backing import Backing
from jousts.rules.bout import Format, Outcome, State, ending
from jousts.rules.settlement import own_part
from jousts.rules.sides import Pair, Side, pair
from jousts.services import land, progress, stakes, summaries
from jousts.services.riders import Jouster, npc, of_bout, player_id
from jousts.services.stakes import Backers, Pledge


@dataclass(frozen=True)
class LoadedBout:
    """A bout as it stands inside a transaction, with its riders."""

    bout: Bout
    riders: Pair[Jouster]
    # The sides whose rider this very action has put right.
    reseated: frozenset[Side] = frozenset()

    def __str__(self) -> str:
        return f"{self.riders[0]} against {self.riders[1]}"


def open_bout(
    entry: Entry, round_: Round, joust: Joust | None, riders: Pair[Jouster]
) -> LoadedBout:
    require_two(riders)
    rulings = Rulings.of(entry.campaign)
    bout = entry.add(
        Bout,
        round=round_,
        number=Bout.next_number(entry.campaign),
        joust=joust,
        format=_format(joust, riders),
        staked_infamy=rulings.staked_infamy,
    )
    match Format(bout.format):
        case Format.CUPS:
            entry.add(CupRulings, bout=bout, **asdict(rulings.cup_rules))
        case Format.TILT:
            entry.add(
                TiltRulings, bout=bout, passes=rulings.passes, damage_rank=rulings.damage_rank
            )
    for side, rider in zip(Side, riders, strict=True):
        entry.add(Rider, bout=bout, side=side, player_id=player_id(rider), npc=npc(rider))
    entry.is_about(bout)
    entry.changes(*riders)
    entry.reads(*filter(None, [joust]))
    return LoadedBout(bout, riders)


def require_two(riders: Pair[Jouster]) -> None:
    if riders[0].subject == riders[1].subject:
        raise Refusal("A bout needs two different riders.", clause="W1", field="challenged")


def _format(joust: Joust | None, riders: Pair[Jouster]) -> Format:
    """Away from any joust, only NPCs are sure to have sheets."""
    if joust:
        return Format(joust.notice.format)
    return Format.TILT if all(isinstance(rider, Npc) for rider in riders) else Format.CUPS


def reread(entry: Entry, bout: Bout) -> LoadedBout:
    entry.refuse_if_stale(bout)
    found = whole_bouts(entry.campaign.pk, [bout.pk])
    if not found:
        raise Refusal("That bout's challenge has been undone.")
    entry.is_about(found[0])
    return LoadedBout(found[0], of_bout(found[0], entry.cast))


def still_open(entry: Entry, bout: Bout) -> LoadedBout:
    referees.require(entry, bout)
    loaded = reread(entry, bout)
    if loaded.bout.state is not State.OPEN:
        raise Refusal("That bout is over. Control can undo it, or put it right.", clause="W12")
    return loaded


def under_way(entry: Entry, bout: Bout) -> LoadedBout:
    loaded = still_open(entry, bout)
    if loaded.bout.staked is None:
        raise Refusal("The riders have not yet agreed a stake.", clause="W3")
    return loaded


def undisputed(entry: Entry, bout: Bout) -> LoadedBout:
    loaded = under_way(entry, bout)
    if dispute := summaries.dispute(loaded.bout):
        raise Refusal(
            f"{loaded.riders[dispute.side]} disputes pass {dispute.number}. "
            "The bout waits for Control to undo it or let it stand.",
            clause="W14",
        )
    return loaded


def ready_for_a_pass(entry: Entry, bout: Bout) -> LoadedBout:
    loaded = undisputed(entry, bout)
    if summaries.unconfirmed(loaded.bout):
        raise Refusal(
            "The last pass decided this bout, which waits for Control to confirm it.", clause="W14"
        )
    return loaded


def require_handed_over(loaded: LoadedBout) -> None:
    if not loaded.bout.riders_keep_score:
        raise Refusal("Control is keeping the score of this bout.", clause="W14")


def back(entry: Entry, loaded: LoadedBout, side: Side, backing: Backing) -> Backers:
    entry.add(RiderBacking, bout=loaded.bout, side=side, backing=backing)
    return Backers.of(loaded.riders[side], backing)


def check_terms(loaded: LoadedBout, pledges: Pair[Pledge], words: str) -> None:
    npcs = [rider for rider in loaded.riders if isinstance(rider, Npc)]
    for side in Side:
        if npcs and pledges[side].region:
            sentence = f"{npcs[0]} is an NPC, and neither stakes nor wins land."
            raise Refusal(sentence, clause="T1", field=f"region_{side}")
    tokens, regions = pair(lambda s: pledges[s].tokens), pair(lambda s: bool(pledges[s].region))
    wager.on_terms(tokens, regions, words)


def write_terms(entry: Entry, loaded: LoadedBout, pledges: Pair[Pledge], words: str) -> None:
    if words != loaded.bout.words:
        entry.add(WrittenTerms, bout=loaded.bout, words=words)
    for side in Side:
        back(entry, loaded, side, pledges[side].backing)


def stake_lines(loaded: LoadedBout, pledges: Pair[Pledge], words: str) -> list[str]:
    lines = [f"{loaded.riders[side]} staked {pledges[side]}." for side in Side]
    return [*lines, f"Terms: {words}"] if words else lines


def add_stake(
    entry: Entry, loaded: LoadedBout, stake: Stake, region: Region | None = None
) -> Stake:
    stake.action, stake.bout, stake.region = entry.action, loaded.bout, region
    stake.save()
    return stake


def put_in_escrow(entry: Entry, loaded: LoadedBout, pledges: Pair[Pledge]) -> None:
    bank = ledger.bank(entry.campaign)
    for side, pledge in zip(Side, pledges, strict=True):
        backers = Backers.of(loaded.riders[side], pledge.backing)
        stake = add_stake(entry, loaded, backers.stake(side, pledge.tokens), pledge.region)
        require_stake(entry, loaded.bout, backers, stake.tokens)
        shares = stakes.sources(loaded.bout, stake, bank)
        escrow_of = ledger.escrows(purse for purse, _ in shares)
        movements = [Movement(purse, escrow_of[purse], share) for purse, share in shares]
        ledger.move_all(entry, movements, f"Staked against {loaded.riders[side.other]}")
    entry.changes(*loaded.riders)


def require_stake(entry: Entry, bout: Bout, backers: Backers, stake: Tokens) -> None:
    payer = backers.payer
    ledger.require(entry, payer.purse_id, payer, own_part(stake, bout.infamy_rule), "W5")


@action(Kind.BOUT)
def call(entry: Entry, bout: Bout, victor: Side | None) -> None:
    """Record the result alone: a victory, a yield or, with no victor, a draw."""
    loaded = under_way(entry, bout)
    entry.log(finish(entry, loaded, Outcome(victor).state, victor))


@action(Kind.BOUT)
def abandon(entry: Entry, bout: Bout) -> None:
    entry.log(finish(entry, still_open(entry, bout), State.ABANDONED))


def finish(entry: Entry, loaded: LoadedBout, state: State, victor: Side | None = None) -> str:
    """End an open bout and empty its escrow. Returns the sentence that says how."""
    staked = loaded.bout.staked
    reckoning = reckoning_of(entry, loaded, state, victor, staked)
    if staked and victor is not None and (region := staked[victor.other].region):
        entry.reads(region)
        if land.has_dropped_out(entry.cast, loaded.bout, staked[victor.other]):
            reckoning = without_its_land(entry, reckoning, region)
    record(entry, loaded, replace(reckoning, from_escrow=True))
    return f"{reckoning.sentence}."


def reckoning_of(
    entry: Entry,
    loaded: LoadedBout,
    state: State,
    victor: Side | None = None,
    staked: Pair[Stake] | None = None,
) -> Reckoning:
    """For any ending but a demurral."""
    sentence, titles = ending(state, victor, loaded.riders, Format(loaded.bout.format)), {}
    if staked and victor is not None and (region_id := staked[victor.other].region_id):
        titles[region_id] = player_id(loaded.riders[victor])
    bank = ledger.bank(entry.campaign)
    movements = list(stakes.movements(loaded.bout, staked, victor, bank)) if staked else []
    return Reckoning(sentence, state, victor, movements, titles=titles)


def without_its_land(entry: Entry, reckoning: Reckoning, region: Region) -> Reckoning:
    entry.add_sentence(f"{region} had changed hands, so dropped out of the stake.")
    return replace(reckoning, titles={})


def record(
    entry: Entry,
    loaded: LoadedBout,
    reckoning: Reckoning,
    *,
    replaces: Settlement | None = None,
    reason: str = "",
) -> Settlement:
    """Every result of a bout is settled here, and moves on any knock-out that it is part of."""
    bout = loaded.bout
    result = settlements.settle(
        entry,
        Cause.BOUT,
        reckoning,
        of=bout,
        when=None if replaces else settlements.last_in(entry, bout.round.number),
        replaces=replaces,
        reason=reason,
    )
    if match := progress.match_of(bout):
        progress.after_match(entry, match)
    entry.changes(*loaded.riders)
    if bout.joust_id:
        entry.reads(Joust.subject_for(bout.joust_id))
    return result
