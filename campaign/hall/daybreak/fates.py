"""What has become of a dispatch. An order or a joust is followed for as long as it lasts."""

from collections.abc import Collection

from django.db.models import QuerySet

from campaign.models import Battle, Dispatch, DispatchResponse
from campaign.models.prepared import Prepared
from campaign.rules.battles import Army
from campaign.rules.dispatches import Response, Sort
from campaign.services.cast import Cast
from campaign.services.today import Today
from jousts.models import Joust

TAKEN_UP = (Response.ACCEPTED, Response.EDITED)


def fates(dispatches: Collection[Dispatch], today: Today) -> dict[int, str]:
    """By dispatch, in words that its sender may read. Each must be loaded `whole()`."""
    responses = (dispatch.response for dispatch in dispatches)
    accepted_by = [one.action_id for one in responses if one and one.response in TAKEN_UP]
    # The action that accepts one makes its battle or its joust.
    rows: list[Battle | Joust] = [*_battles(accepted_by), *_jousts(accepted_by)]
    made = {row.action_id: row for row in rows}
    return {dispatch.pk: _fate(dispatch, made, today) for dispatch in dispatches}


@Prepared
def _battles(action_ids: Collection[int]) -> QuerySet[Battle]:
    return Battle.objects.filter(action__in=action_ids).whole()


@Prepared
def _jousts(action_ids: Collection[int]) -> QuerySet[Joust]:
    return Joust.objects.filter(action__in=action_ids).whole()


def gist(cast: Cast, dispatch: Dispatch) -> str:
    if dispatch.sort == Sort.NOTE:
        return str(dispatch.content["words"])
    is_order = dispatch.sort == Sort.ORDER
    region = cast.lands[int(dispatch.content["region" if is_order else "venue"][-1])].region
    return f"Attack {region}" if is_order else f"A joust at {region}"


def _fate(dispatch: Dispatch, made: dict[int, Battle | Joust], today: Today) -> str:
    response = dispatch.response
    if response is None:
        has_lapsed = dispatch.sort == Sort.ORDER and dispatch.round != today.round
        return "Not taken up" if has_lapsed else "Waiting for Control"
    match Response(response.response):
        case Response.ACCEPTED | Response.EDITED:
            return _of_what_was_made(dispatch, response, made.get(response.action_id))
        case Response.RETURNED:
            return "Returned"
        case Response.ANSWERED:
            return "Answered" if response.words else "Read"
        case Response.KEPT:
            return f"Kept for round {response.kept_for}"


def _of_what_was_made(
    dispatch: Dispatch, response: DispatchResponse, thing: Battle | Joust | None
) -> str:
    if isinstance(thing, Battle):
        fate = _of_a_battle(thing, dispatch.sender_id)
    else:
        fate = _of_a_joust(thing) if thing else "Accepted"
    return f"{fate}, as Control edited it" if response.response == Response.EDITED else fate


def _of_a_battle(battle: Battle, sender_id: int) -> str:
    if hasattr(battle, "withdrawal") or (battle.result and battle.result.is_void):
        return "Called off"
    if battle.result:
        return "Fought, and won" if battle.result.side == Army.ATTACK else "Fought, and lost"
    was_in_it = any(row.player_id == sender_id for row in battle.enlistments.all())
    if was_in_it and sender_id not in battle.enlisted:
        return "Going ahead without you"
    if battle.order.region != battle.orders.all()[0].region:
        # An order is secret from whoever it does not name, even from one who proposed it.
        return f"Turned against {battle.order.region if was_in_it else 'another target'}"
    return "Accepted"


def _of_a_joust(joust: Joust) -> str:
    is_announced = hasattr(joust, "announcement")
    if joust.is_cancelled:
        return "Called off" if is_announced else "Dropped"
    return "Announced" if is_announced else "Accepted as a draft"
