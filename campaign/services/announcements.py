"""Control's words to the hall, or to part of it (C6), shown for the rest of their round."""

from django.db.models import QuerySet

from campaign.models import (
    Action,
    Alliance,
    Bulletin,
    Campaign,
    Delivery,
    House,
    Player,
    Retraction,
)
from campaign.rules.announcements import Audience
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Question, Refusal
from campaign.services.actions import Entry, action
from campaign.services.cast import Cast
from campaign.services.today import Today

Addressee = Audience | House | Alliance | Player


@action(Kind.ANNOUNCEMENT)
def announce(entry: Entry, words: str, to: Addressee, *, at_dawn: bool = False) -> None:
    campaign, today = entry.campaign, entry.today
    if at_dawn and (today.ended or today.number >= campaign.planned_rounds):
        raise Refusal("No Dawn is to come. Announce it now, or add rounds.", clause="C6")
    if isinstance(to, Player):
        entry.names(entry.seat(to).pk)
    fields = {"words": words, **_addressed(to)}
    if (waiting(campaign) if at_dawn else current(campaign, today)).filter(**fields).exists():
        entry.ask(Question("The same words have already been announced.", go_ahead="Say it again"))
    bulletin = entry.add(Bulletin, campaign=campaign, **fields)
    entry.changes(bulletin)
    if at_dawn:
        entry.log_private(
            f"Control will announce to {addressee(bulletin, entry.cast)} at Dawn: “{words}”",
            cover="An announcement waits for Dawn.",
        )
    else:
        _deliver(entry, bulletin)


@action(Kind.ANNOUNCEMENT, undoable=False)
def deliver(entry: Entry, bulletin: Bulletin) -> None:
    """At Dawn. It lists no subject, so that a Dawn begun by mistake can still be undone."""
    if not waiting(entry.campaign).filter(pk=bulletin.pk).exists():
        raise Refusal("That announcement is not waiting for Dawn.")
    _deliver(entry, bulletin)


@action(Kind.ANNOUNCEMENT)
def retract(entry: Entry, bulletin: Bulletin) -> None:
    if Retraction.objects.filter(bulletin=bulletin).exists():
        raise Refusal("That announcement has already been taken down.")
    entry.add(Retraction, bulletin=bulletin)
    entry.changes(bulletin)
    to = addressee(bulletin, entry.cast)
    sentence = f"Control took down the announcement to {to}: “{bulletin.words}”"
    # Whoever was told it is told this too.
    told = Action.objects.filter(pk__in=Delivery.objects.filter(bulletin=bulletin).values("action"))
    if told.filter(public=True).exists():
        entry.log(sentence)
    else:
        witnesses = filter(None, told.values_list("witnesses", flat=True))
        entry.log_private(sentence, to=witnesses, cover="An announcement was taken down.")


def waiting(campaign: Campaign) -> QuerySet[Bulletin]:
    return Bulletin.objects.filter(campaign=campaign, retraction=None, delivery=None)


def current(campaign: Campaign, today: Today) -> QuerySet[Bulletin]:
    """The latest first."""
    up = Bulletin.objects.filter(campaign=campaign, retraction=None)
    return up.filter(delivery__action__round_number=today.number).order_by("-delivery")


def addressee(bulletin: Bulletin, cast: Cast) -> str:
    if bulletin.house_id:
        return str(cast.houses[bulletin.house_id])
    if bulletin.alliance_id:
        return str(cast.alliances[bulletin.alliance_id])
    if bulletin.player_id:
        return str(cast.seats[bulletin.player_id])
    return "the hall" if bulletin.is_for_the_hall else "Control alone"


def _addressed(to: Addressee) -> dict[str, object]:
    if isinstance(to, Audience):
        return {"audience": to}
    noun = str(to._meta.model_name)
    return {"audience": Audience(noun), noun: to}


def _deliver(entry: Entry, bulletin: Bulletin) -> None:
    entry.add(Delivery, bulletin=bulletin)
    sentence = f"Control announced to {addressee(bulletin, entry.cast)}: “{bulletin.words}”"
    if bulletin.is_for_the_hall:
        entry.log(sentence)
    else:
        told = _recipients(bulletin, entry.cast)
        entry.log_private(sentence, to=told, cover="Control made a private announcement.")


def _recipients(bulletin: Bulletin, cast: Cast) -> list[int]:
    return [
        seat.pk
        for seat in cast.playing
        if seat.pk == bulletin.player_id
        or seat.house.pk == bulletin.house_id
        or (seat.alliance and seat.alliance.pk == bulletin.alliance_id)
    ]
