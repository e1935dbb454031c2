"""One bout, for Control. Its templates cover what is sealed, since riders can see the laptop."""

from collections.abc import Collection

from django.db.models import QuerySet

from campaign.hall.kinds import Aspect
from campaign.hall.live.changes import Changes
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.state import BATTLEFIELD, CampaignState
from campaign.hall.screens.board.panels.staying_on import staying_on
from campaign.hall.screens.shared.latest import latest
from campaign.models import Action, Player
from campaign.models.prepared import Prepared
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.services.cast import Seat
from campaign.views.access import Access
from jousts.display.bouts import BoutDisplay
from jousts.display.prospects import Prospects
from jousts.display.riders import RiderDisplay
from jousts.forms.tilt_steps import RollForm
from jousts.models import Bout, Npc, SealedClaim, SealedCount, TiltEntry
from jousts.rules.backing import Backing
from jousts.rules.bout import Format
from jousts.rules.cups import Cups
from jousts.rules.sides import pair
from jousts.rules.tilt import transcript
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.tilt import Tilt
from jousts.services import progress, tilts
from jousts.services.cup_state import cups_of, sealed
from jousts.services.tilt_state import sealed_manoeuvre


def table(state: CampaignState, numbers: Collection[int]) -> dict[int, Context]:
    found = {bout.pk: _table(state, bout) for bout in state.bouts_among(numbers)}
    return {pk: found.get(pk, {}) for pk in numbers}


def _table(state: CampaignState, bout: Bout) -> Context:
    display = state.display(bout)
    context: Context = latest(bout) | {"bout": display}
    players = [rider.seat for rider in display.riders if isinstance(rider.seat, Seat)]
    if display.tilt:
        context["transcribed"] = transcript.by_title(display.tilt)
    if not display.is_open:
        purses = [(seat, state.holdings[seat.purse_id].to_hand) for seat in players]
        context["is_a_match"] = progress.match_of(bout) is not None
        return context | {"purses": purses, "staying_on": staying_on(state, bout)}
    context["summonses"] = [(s, fight) for s in players for fight in state.battlefield.summonses(s)]
    if display.dispute or display.unconfirmed:
        return context
    if display.riders_keep_score:
        context["last_by_phone"] = _last_by_each_phone(bout, display)
    else:
        context["by_phone"] = _latest_by_phone(bout)
    if display.cups:
        return context | _at_cups(bout, display, display.cups, context["undo"])
    if display.tilt:
        return context | _at_the_tilt(bout, display, display.tilt)
    return context | _wagering(state, bout, display)


def _latest_by_phone(bout: Bout) -> Action | None:
    """Since the last pass or roll. Digits pause for it, lest those meant for its rider stray."""
    match Format(bout.format):
        case Format.CUPS:
            ridden = [finished.action_id for finished in bout.passes.all()]
        case Format.TILT:
            ridden = [step.action_id for step in bout.tilt_entries.all() if not step.manoeuvre]
    return _by_phone.first(bout.subject, max(ridden, default=0))


@Prepared
def _by_phone(subject: str, from_id: int) -> QuerySet[Action]:
    """The latest first."""
    sent = Action.objects.filter(about=subject, account=None, kind=Kind.PASS, pk__gte=from_id)
    return sent.standing().reverse()


def _wagering(state: CampaignState, bout: Bout, display: BoutDisplay) -> Context:
    wager = bout.wager
    turn, waiting = display.riders[wager.turn], display.riders[wager.turn.other]
    context = {"wager": wager, "turn": turn, "waiting": waiting, "backings": list(Backing)}
    try:
        return context | {"prospects": Prospects.of(state.cast, bout, wager.stakes)}
    except Refusal as refusal:
        return context | {"problem": refusal.sentence}


def _at_cups(bout: Bout, display: BoutDisplay, cups: Cups, undo: Action) -> Context:
    claims = sealed(bout, cups.number)
    pads = [(display.riders[side], claims[side]) for side in (cups.first, cups.first.other)]
    return {
        "pads": pads,
        "both_sealed": all(claims),
        "if_undone": cups_of(bout, before=undo.pk),
    }


def _last_by_each_phone(bout: Bout, display: BoutDisplay) -> list[tuple[RiderDisplay, int]]:
    """With the id of the last action that they sealed or counted, or 0. A new one shows life."""
    sent = {action.pk for action in _by_phone(bout.subject, 0)}
    halves: list[SealedClaim | SealedCount | TiltEntry]
    match Format(bout.format):
        case Format.CUPS:
            halves = [*bout.claims.all(), *bout.counts.all()]
        case Format.TILT:
            halves = [*bout.tilt_entries.all()]
    ordered = sorted(halves, key=lambda half: half.action_id)
    last = {half.side: half.action_id for half in ordered if half.action_id in sent}
    return [(rider, last.get(rider.side, 0)) for rider in display.riders]


def _at_the_tilt(bout: Bout, display: BoutDisplay, tilt: Tilt) -> Context:
    in_order = [display.riders[side] for side in tilt.current.order]
    can_reorder = tilts.order_is_open(tilt, pair(lambda side: display.riders[side].seat))
    context = {"in_order": in_order, "can_reorder": can_reorder}
    if tilt.current.is_revealed:
        return context | {"form": RollForm(tilt.due[0])}
    return context | {"manoeuvres": list(Manoeuvre), "chosen": sealed_manoeuvre(bout)}


def _moved(state: CampaignState, changes: Changes) -> set[int]:
    """Whom a victor can stay on against changes with the queue, and as other bouts open and end."""
    if changes.outdate({Aspect.QUEUE}) or changes.ids(Player) or changes.ids(Npc):
        return changes.ids(Bout) | {bout.pk for bout in state.bouts if bout.result}
    return changes.ids(Bout)


PANELS = [
    Panel(
        "table",
        Access.REFEREE,
        table,
        BATTLEFIELD | {Aspect.PURSES, Aspect.REFEREES},
        _moved,
    )
]
