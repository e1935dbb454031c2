"""A game put right is the same game (R1 to R4). TILTYARD_STORIES sets how many are played."""

import os
from collections import Counter
from dataclasses import replace
from difflib import unified_diff

import pytest

from campaign.hall.chronicle import past
from campaign.hall.storage import audit
from campaign.models import LedgerLine
from campaign.rules.results import Cause, net
from campaign.services import settlements
from tests.game import rolled_back
from tests.hall.putting_right.screens import Screens
from tests.hall.putting_right.story import ENDINGS, Story

SEEDS = range(int(os.environ.get("TILTYARD_STORIES", len(ENDINGS))))

pytestmark = [pytest.mark.thorough, pytest.mark.usefixtures("no_backups")]


def both_games(game, seed, only=""):
    """Every screen of the game that was put right, and of the one that was played rightly."""
    story, read = Story(seed), []
    for play in (story.play_with_mistakes, story.play_rightly):
        with rolled_back():
            table = play(game)
            assert audit.faults(game.campaign) == []
            read.append(Screens(story, table).read(only))
    return read


def differences(put_right, right):
    assert put_right.keys() == right.keys()
    return {
        name: "\n".join(unified_diff(right[name], lines, lineterm="", n=2))
        for name, lines in put_right.items()
        if lines != right[name]
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_every_screen_agrees_with_the_game_played_rightly(game, seed):
    put_right, right = both_games(game, seed)

    found = differences(put_right, right)

    assert not found, "\n\n".join([", ".join(found), *list(found.values())[:6]])
    # A net that read only error pages would find nothing too.
    assert Counter(lines[0] for lines in right.values() if lines)["200"] > 180


def leave_alone_what_has_moved_since(monkeypatch):
    """A correction gives no title while a later result has the region."""
    entitle = settlements._entitle

    def patched(entry, result, reckoning, before):
        moved = {grant.region_id for grant in before if grant.when > result.when}
        if result.replaces:
            titles = {pk: to for pk, to in reckoning.titles.items() if pk not in moved}
            reckoning = replace(reckoning, titles=titles)
        entitle(entry, result, reckoning, before)

    monkeypatch.setattr(settlements, "_entitle", patched)


def count_tokens_when_they_moved(monkeypatch):
    """Past standings are added up from the ledger."""

    def patched(campaign, number):
        lines = LedgerLine.objects.filter(
            action__campaign=campaign, action__round_number__lte=number
        )
        return net([(line.source_id, line.target_id, line.tokens) for line in lines])

    monkeypatch.setattr(past, "earned", patched)


def give_a_late_bouts_land_now(monkeypatch):
    """A bout from paper is taken for the latest result of all."""
    settle = settlements.settle

    def patched(entry, cause, reckoning, **options):
        if cause is Cause.BOUT and reckoning.titles:
            options["when"] = None
        return settle(entry, cause, reckoning, **options)

    monkeypatch.setattr(settlements, "settle", patched)


@pytest.mark.parametrize(
    "fault",
    [leave_alone_what_has_moved_since, count_tokens_when_they_moved, give_a_late_bouts_land_now],
)
def test_the_net_catches_each_fault_that_it_was_made_for(game, monkeypatch, fault):
    fault(monkeypatch)

    assert any(differences(*both_games(game, seed, "history")) for seed in range(len(ENDINGS)))
