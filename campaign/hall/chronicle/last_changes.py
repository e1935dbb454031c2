"""Few actions change what a round comes to, so that is kept until one of them does."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from campaign.hall.chronicle.past_casts import last_dawn
from campaign.models import THE_PAST, Campaign, Settlement
from campaign.rules.kinds import Kind

# These can change what the people of a round that has ended are called.
RECASTING = [Kind.SETUP, Kind.CAST]
# Most actions are these, which change no summary unless they decide a bout or are overruled.
ROUTINE = [Kind.PASS, Kind.REPLY, Kind.PAPERS, Kind.DISPATCH]


class Amendment(NamedTuple):
    """An action that changed a result in a round that had ended, or undid such a change."""

    action_id: int
    at: datetime


def last_amendment(campaign: Campaign) -> Amendment | None:
    found = campaign.actions.filter(subjects__name=THE_PAST).values_list("pk", "at").last()
    return Amendment(*found) if found else None


class LastChange(NamedTuple):
    """A cache key: the last action that could have changed some rounds."""

    campaign_id: int
    round_number: int
    action_id: int
    at: datetime

    @classmethod
    def of_present_round(cls, campaign: Campaign, number: int) -> "LastChange":
        decides = Exists(Settlement.objects.filter(action=OuterRef("pk")))
        telling = campaign.actions.filter(~Q(kind__in=ROUTINE, overrulings=[]) | Q(decides))
        return cls(campaign.pk, number, *telling.values_list("pk", "at").latest("revision"))

    @classmethod
    def of_ended_rounds(cls, campaign: Campaign) -> "LastChange | None":
        """Its number is the present round's. None before play."""
        if (dawn := last_dawn(campaign)) is None:
            return None
        recasting = Q(kind__in=RECASTING) | Q(undoes__kind__in=RECASTING)
        revising = recasting | Q(subjects__name=THE_PAST)
        since = campaign.actions.filter(revising, revision__gt=dawn.revision)
        latest = since.order_by("revision").values_list("pk", "at").last()
        return cls(campaign.pk, dawn.number, *(latest or (dawn.action_id, dawn.at)))
