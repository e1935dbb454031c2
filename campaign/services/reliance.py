"""Whether anything has relied on part of the cast. Deleting it and undoing its import both ask."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from django.apps import apps
from django.db.models import Model, Q, QuerySet

from campaign.models import (
    Action,
    Allegiance,
    Banner,
    BannerWithdrawal,
    Campaign,
    Fact,
    House,
    LedgerLine,
    Membership,
    Named,
    Player,
    Purse,
    Region,
    Subject,
)
from campaign.rules.kinds import Kind
from campaign.rules.results import Cause

Ids = dict[type[Model], list[int]]


def play(campaign: Campaign) -> QuerySet[Action]:
    """Every action that is not set-up."""
    return campaign.actions.exclude(kind=Kind.SETUP).exclude(pk__in=casting(campaign))


def casting(campaign: Campaign) -> QuerySet[Action]:
    """Before the first Dawn, a change of House, alliance, holder or banner is set-up."""
    recasts = Q(pk__in=campaign.settlements.filter(cause=Cause.HAND_OVER).values("action"))
    for model in (Membership, Allegiance, Banner, BannerWithdrawal):
        recasts |= Q(pk__in=model.objects.values("action"))
    return campaign.actions.filter(recasts, round_number=0)


def last_to_rely_on(things: Collection[Named], among: QuerySet[Action]) -> Action | None:
    """The latest of those actions that concerns one of the things, and has not been undone."""
    first, *others = (rows.order_by().values("action") for rows in _mentions(things))
    mentioning = Action.objects.filter(pk__in=first.union(*others))
    return mentioning.filter(pk__in=among).standing().last()


def _mentions(things: Collection[Named]) -> Iterator[QuerySet[Any]]:
    """It looks through every kind of fact, so a new kind is counted by itself."""
    ids = _with_belongings(things)
    for model in apps.get_models():
        if issubclass(model, Fact | LedgerLine):
            for field in (*model._meta.fields, *model._meta.many_to_many):
                if isinstance(field.related_model, type) and ids[field.related_model]:
                    refers = {f"{field.name}__in": ids[field.related_model]}
                    yield model._default_manager.filter(**refers)
    # A region is no fact, but its banner was added along with it.
    yield Banner.objects.filter(region__home__in=ids[House])
    yield Subject.objects.filter(name__in=[thing.subject for thing in things])


def _with_belongings(things: Collection[Named]) -> Ids:
    """Play can also reach them through their purses and banners."""
    ids: Ids = defaultdict(list)
    for thing in things:
        ids[type(thing)].append(thing.pk)
    ids[Purse] = [thing.purse_id for thing in things if hasattr(thing, "purse_id")]
    banners = Banner.objects.filter(Q(region__in=ids[Region]) | Q(granted_to__in=ids[Player]))
    ids[Banner] = list(banners.values_list("pk", flat=True))
    return ids
