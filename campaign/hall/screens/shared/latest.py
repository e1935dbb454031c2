"""What every form on a bout or a battle needs: what to undo, and its referee."""

from django.db.models import QuerySet

from campaign.hall.live.panel import Context
from campaign.models import Action, Battle
from campaign.models.prepared import Prepared
from campaign.services import referees
from jousts.models import Bout


def latest(thing: Bout | Battle) -> Context:
    return {"undo": _to_undo.first(thing.subject), "refereed": referees.last_refereed(thing)}


@Prepared
def _to_undo(subject: str) -> QuerySet[Action]:
    return Action.objects.filter(about=subject, undoable=True).standing().reverse()[:1]
