"""Few actions change what a round comes to, so that is kept until one of them does."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from campaign.hall.chronicle.moments import last_dawn
from campaign.models import Campaign
from campaign.rules.kinds import CORRECTING, Kind
from jousts.models import Result

# These can reach back into a round that has ended, or change what its people are called.
REVISING = [*CORRECTING, Kind.DUEL, Kind.SETUP, Kind.CAST]
# Most actions are these, which change no summary unless they decide a bout or are overruled.
ROUTINE = [Kind.PASS, Kind.REPLY, Kind.PAPERS, Kind.DISPATCH]


class Edition(NamedTuple):
    """A cache key: the last action that could have changed some rounds."""

    campaign_id: int
    round_number: int
    action_id: int
    at: datetime

    @classmethod
    def of_present_round(cls, campaign: Campaign, number: int) -> "Edition":
        decides = Exists(Result.objects.filter(action=OuterRef("pk")))
        telling = campaign.actions.filter(~Q(kind__in=ROUTINE, overrulings=[]) | Q(decides))
        return cls(campaign.pk, number, *telling.values_list("pk", "at").latest("revision"))

    @classmethod
    def of_ended_rounds(cls, campaign: Campaign) -> "Edition | None":
        """Its number is the present round's. None before play."""
        if (dawn := last_dawn(campaign)) is None:
            return None
        revising = Q(kind__in=REVISING) | Q(undoes__kind__in=REVISING)
        since = campaign.actions.filter(revising, revision__gt=dawn.revision)
        latest = since.order_by("revision").values_list("pk", "at").last()
        return cls(campaign.pk, dawn.number, *(latest or (dawn.action_id, dawn.at)))
