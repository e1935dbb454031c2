"""Saying what a correction will change, by making it and then rolling it back.

So the preview can never differ from what is saved, whatever kind of result it is.
"""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from django.db import transaction
from django.utils.text import capfirst

from campaign.hall.chronicle import past
from campaign.hall.chronicle.winners import winners_of
from campaign.models import Action, Campaign
from campaign.rules import titles
from campaign.rules.refusal import Question
from campaign.rules.tokens import Tokens
from campaign.rules.wording import counted
from campaign.services import ledger
from campaign.services.actions import Actor
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Cast
from campaign.services.standings import holdings
from campaign.services.today import Today
from campaign.templatetags.marks import change_in_tokens
from jousts.display.brackets import brackets_of
from jousts.models import Joust
from jousts.rules.bracket import match_name
from jousts.rules.tilt.markup import Markup
from jousts.services.duels import appointments

Key = TypeVar("Key")

MAX_PURSES_NAMED = 10
NOTHING_CHANGES = "No purse, land or banner changes."


def record_once_agreed(
    by: Actor, correct: Callable[[Actor], Action], round_number: int, agreed_to: str, go_ahead: str
) -> Action:
    """`agreed_to` names the consequences that Control was shown. If they differ, it asks again."""
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update().get(pk=by.campaign.pk)
        if repeated := by.recorded():
            return repeated
        before, doubts = Snapshot.of(campaign, round_number), []
        try:
            action = correct(replace(by, is_sure=False))
        except Question as question:
            doubts = [question.sentence]
            action = correct(replace(by, is_sure=True))
        changes = list(before.changes_to(Snapshot.of(campaign, round_number)))
        points = [action.sentence, *(changes or [NOTHING_CHANGES]), *action.asides, *doubts]
        digest = hashlib.sha256(ascii(points).encode()).hexdigest()
        if agreed_to != digest:
            lead = "Play has moved on since you looked." if agreed_to else "Nothing is saved yet."
            sentence = f"{lead} This is what will change:"
            raise Question(sentence, go_ahead=go_ahead, points=points, answer=digest)
        return action


@dataclass(frozen=True)
class Snapshot:
    """All that follows from a result, in names."""

    cast: Cast
    round_number: int
    # By purse.
    owned: dict[int, Tokens]
    staked: dict[int, Tokens]
    # By region: now, and as the result's own round ended, if it has.
    holders: dict[str, str]
    holders_then: dict[str, str]
    banners: dict[str, str]
    # By joust and match.
    matches: dict[tuple[int, int], str]
    champions: dict[int, str]
    duels: dict[int, str]
    # By title. Empty until the campaign has ended.
    winners: dict[str, str]

    @classmethod
    def of(cls, campaign: Campaign, round_number: int) -> "Snapshot":
        cast, today = Cast(campaign), Today.of(campaign)
        jousts = Joust.objects.filter(campaign=campaign, announcement__round__number=round_number)
        brackets = brackets_of(jousts.whole(), cast)
        has_ended = round_number < today.number
        then = titles.holders_after(cast.grants, round_number) if has_ended else {}
        laurels = winners_of(past.standings_now(cast)) if today.ended else []
        purses = {pk: purse for pk, purse in holdings(campaign).items() if pk in cast.owners}
        return cls(
            cast,
            round_number,
            owned={pk: purse.owned for pk, purse in purses.items()},
            staked={pk: purse.owned - purse.to_hand for pk, purse in purses.items()},
            holders=_named(cast, {pk: land.holder_id for pk, land in cast.lands.items()}),
            holders_then=_named(cast, then),
            banners={str(one): str(one.owner) for one in Battlefield(cast, today).banners.values()},
            matches={
                (bracket.joust.pk, match.number): match.line(Markup.TEXT)
                for bracket in brackets
                for match in bracket.matches
            },
            champions={one.joust.pk: str(one.champion or "") for one in brackets},
            duels={d.pk: f"{d.caller} against {d.called}" for d in appointments(cast, today)},
            winners={laurel.noun: laurel.names for laurel in laurels},
        )

    def changes_to(self, after: "Snapshot") -> Iterator[str]:
        for noun, was, now in _differences(self.winners, after.winners):
            yield f"The campaign’s leading {noun} becomes {now}, in place of {was}."
        yield from self._of_purses(after)
        for region, was, now in _differences(self.holders, after.holders):
            yield f"{region} goes from {was} to {now}."
        for region, was, now in _differences(self.holders_then, after.holders_then):
            if self.holders[region] == after.holders[region]:
                yield (
                    f"{region} stays with {after.holders[region]}, by a later result. "
                    f"At the end of round {self.round_number} it was held by {now}, not {was}."
                )
        for banner, was, now in _differences(self.banners, after.banners):
            yield f"The {banner} goes from {was} to {now}."
        for (_, number), was, now in _differences(self.matches, after.matches):
            yield f"{capfirst(match_name(number))} becomes “{now}”, in place of “{was}”."
        for _, was, now in _differences(self.champions, after.champions):
            if was:
                yield f"{was} is no longer the champion, and gives up any prize."
            if now:
                yield f"{now} becomes the champion, and takes any prize."
        for pk in sorted(after.duels.keys() - self.duels.keys()):
            yield f"A duel is due again: {after.duels[pk]}."
        for pk in sorted(self.duels.keys() - after.duels.keys()):
            yield f"A duel is no longer due: {self.duels[pk]}."

    def _of_purses(self, after: "Snapshot") -> Iterator[str]:
        names = ledger.purse_owners(self.cast)
        changed = [pk for pk in names if self.owned[pk] != after.owned[pk]]
        for pk in changed[:MAX_PURSES_NAMED]:
            now = after.owned[pk]
            staked = f", of which {after.staked[pk]} is staked" if after.staked[pk] else ""
            change = change_in_tokens(now - self.owned[pk])
            yield f"{names[pk]}: {change}, leaving {now.in_full}{staked}."
        if unnamed := len(changed[MAX_PURSES_NAMED:]):
            yield f"And {counted(unnamed, 'more purse')}."


def _named(cast: Cast, holders: titles.Holders) -> dict[str, str]:
    return {
        cast.lands[region].region.name: str(cast.seat(holder) or "nobody")
        for region, holder in holders.items()
    }


def _differences(was: dict[Key, str], now: dict[Key, str]) -> Iterator[tuple[Key, str, str]]:
    for key in {**was, **now}:
        if was.get(key) != now.get(key):
            yield key, was.get(key, "nobody"), now.get(key, "nobody")
