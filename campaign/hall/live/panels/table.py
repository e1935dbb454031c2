"""One bout, for Control. Its templates cover what is sealed, since riders can see the laptop."""

from collections.abc import Collection

from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.panels.latest import latest
from campaign.hall.live.scene import FIELD, Scene
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services.roll import Seat
from campaign.services.standings import holdings
from campaign.views.access import Access
from jousts.display.bouts import Card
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
from jousts.services.cup_state import sealed
from jousts.services.tilt_state import sealed_manoeuvre


def table(scene: Scene, numbers: Collection[int]) -> dict[int, Context]:
    found = {bout.pk: _table(scene, bout, card) for bout, card in scene.bouts_among(numbers)}
    return {pk: found.get(pk, {}) for pk in numbers}


def _table(scene: Scene, bout: Bout, card: Card) -> Context:
    context = latest(scene, bout) | {"card": card}
    players = [corner.seat for corner in card.corners if isinstance(corner.seat, Seat)]
    if card.tilt:
        context["transcribed"] = _transcribed(card, card.tilt)
    if not card.is_open:
        held = holdings(scene.campaign, [seat.purse_id for seat in players])
        return context | {"purses": [(seat, held[seat.purse_id].to_hand) for seat in players]}
    context["summonses"] = [(s, fight) for s in players for fight in scene.field.summonses(s)]
    if card.cups:
        return context | _at_cups(bout, card, card.cups)
    if card.tilt:
        return context | _at_the_tilt(bout, card, card.tilt)
    return context | _wagering(scene, bout, card)


def _wagering(scene: Scene, bout: Bout, card: Card) -> Context:
    wager = bout.wager
    stakes = wager.challenge, wager.counter or Tokens(wager.challenge.renown)
    turn, waiting = card.corners[wager.turn], card.corners[wager.turn.other]
    context = {"wager": wager, "turn": turn, "waiting": waiting, "backings": list(Backing)}
    try:
        return context | {"prospects": Prospects.of(scene.roll, bout, stakes)}
    except Refusal as refusal:
        return context | {"problem": refusal.sentence}


def _at_cups(bout: Bout, card: Card, cups: Cups) -> Context:
    claims = sealed(bout, cups.number)
    pads = [(card.corners[side], claims[side]) for side in (cups.first, cups.first.other)]
    return {"pads": pads, "both_sealed": all(claims)}


def _at_the_tilt(bout: Bout, card: Card, tilt: Tilt) -> Context:
    in_order = [card.corners[side] for side in tilt.current.order]
    can_reorder = tilts.order_is_open(tilt, pair(lambda side: card.corners[side].seat))
    context = {"in_order": in_order, "can_reorder": can_reorder}
    if tilt.current.is_revealed:
        return context | {"form": RollForm(tilt.due[0])}
    return context | {"manoeuvres": list(Manoeuvre), "chosen": sealed_manoeuvre(bout)}


def _transcribed(card: Card, tilt: Tilt) -> dict[str, list[transcript.Transcript]]:
    passes = {f"Pass {w.number}": transcript.in_every_markup(tilt, w.number) for w in card.workings}
    return {"The tilt": transcript.in_every_markup(tilt), **passes}


PANELS = [Panel("table", Access.STAFF, table, {*FIELD, "purse"}, lambda _, news: news.ids("bout"))]
