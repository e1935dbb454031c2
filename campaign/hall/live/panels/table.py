"""One bout, for Control. Its templates cover what is sealed, since riders can see the laptop."""

from collections.abc import Collection

from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.panels.latest import latest
from campaign.hall.live.state import BATTLEFIELD, CampaignState
from campaign.models import Action
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services.cast import Seat
from campaign.services.standings import holdings
from campaign.views.access import Access
from jousts.display.bouts import BoutDisplay
from jousts.display.prospects import Prospects
from jousts.forms.tilt_steps import RollForm
from jousts.models import Bout
from jousts.rules.backing import Backing
from jousts.rules.cups import Cups
from jousts.rules.sides import pair
from jousts.rules.tilt import transcript
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.tilt import Tilt
from jousts.services import tilts
from jousts.services.cup_state import cups_of, sealed
from jousts.services.tilt_state import sealed_manoeuvre


def table(state: CampaignState, numbers: Collection[int]) -> dict[int, Context]:
    found = {bout.pk: _table(state, bout) for bout in state.bouts_among(numbers)}
    return {pk: found.get(pk, {}) for pk in numbers}


def _table(state: CampaignState, bout: Bout) -> Context:
    display = state.display(bout)
    context: Context = latest(state, bout) | {"bout": display}
    players = [rider.seat for rider in display.riders if isinstance(rider.seat, Seat)]
    if display.tilt:
        context["transcribed"] = _transcribed(display, display.tilt)
    if not display.is_open:
        held = holdings(state.campaign, [seat.purse_id for seat in players])
        return context | {"purses": [(seat, held[seat.purse_id].to_hand) for seat in players]}
    context["summonses"] = [(s, fight) for s in players for fight in state.battlefield.summonses(s)]
    # The keys pause when a rider seals by phone, since digits meant for them would go astray.
    context["by_phone"] = state.campaign.actions.filter(about=bout.subject, account=None).last()
    if display.cups:
        return context | _at_cups(bout, display, display.cups, context["undo"])
    if display.tilt:
        return context | _at_the_tilt(bout, display, display.tilt)
    return context | _wagering(state, bout, display)


def _wagering(state: CampaignState, bout: Bout, display: BoutDisplay) -> Context:
    wager = bout.wager
    stakes = wager.challenge, wager.counter or Tokens(wager.challenge.renown)
    turn, waiting = display.riders[wager.turn], display.riders[wager.turn.other]
    context = {"wager": wager, "turn": turn, "waiting": waiting, "backings": list(Backing)}
    try:
        return context | {"prospects": Prospects.of(state.cast, bout, stakes)}
    except Refusal as refusal:
        return context | {"problem": refusal.sentence}


def _at_cups(bout: Bout, display: BoutDisplay, cups: Cups, undo: Action) -> Context:
    claims = sealed(bout, cups.number)
    pads = [(display.riders[side], claims[side]) for side in (cups.first, cups.first.other)]
    return {"pads": pads, "both_sealed": all(claims), "if_undone": cups_of(bout, before=undo.pk)}


def _at_the_tilt(bout: Bout, display: BoutDisplay, tilt: Tilt) -> Context:
    in_order = [display.riders[side] for side in tilt.current.order]
    can_reorder = tilts.order_is_open(tilt, pair(lambda side: display.riders[side].seat))
    context = {"in_order": in_order, "can_reorder": can_reorder}
    if tilt.current.is_revealed:
        return context | {"form": RollForm(tilt.due[0])}
    return context | {"manoeuvres": list(Manoeuvre), "chosen": sealed_manoeuvre(bout)}


def _transcribed(display: BoutDisplay, tilt: Tilt) -> dict[str, list[transcript.Transcript]]:
    passes = {
        f"Pass {w.number}": transcript.in_every_markup(tilt, w.number) for w in display.workings
    }
    return {"The tilt": transcript.in_every_markup(tilt), **passes}


PANELS = [
    Panel(
        "table",
        Access.STAFF,
        table,
        BATTLEFIELD | {Aspect.PURSES, Aspect.REFEREES},
        lambda _, changes: changes.ids(Bout),
    )
]
