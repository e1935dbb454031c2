"""A program written against a release still finds what it used, and the manual's addresses."""

import pytest

from tests.live.client import Device, hear
from tests.releases import survey
from tests.releases.client import Client
from tests.releases.reading import losses


def test_the_manual_still_gives_every_address_that_it_gave(release):
    # Release 1's pin has no such list. Release 2's manual gave all that release 1's did.
    assert set(release.interface.get("pages", ())) <= set(survey.pages())


def test_every_command_still_has_its_flags(release):
    today = survey.commands()

    for command, flags in release.interface["commands"].items():
        assert command in today
        assert set(flags) - set(today[command]) == set(), command


@pytest.mark.thorough
def test_a_socket_that_follows_hears_of_every_action(game):
    game.start()
    control = Device(game, "spring").as_control()
    [(before,)] = game.query("SELECT revision FROM campaign_campaign WHERE slug = 'spring'")
    path = "/c/spring/live?panels="

    with Client(game).watch(f"{path}&follow=1") as follower, Client(game).watch(path) as idle:
        for revision in range(before + 1, before + 6):
            control.post("clock/extend", minutes=1)
            while hear(follower)[0] < revision:
                pass
        heard_by_beats = {hear(idle)[0]}
        while revision not in heard_by_beats:
            heard_by_beats.add(hear(idle)[0])

    # Had the follower waited for beats, the other socket would have heard each revision too.
    assert not heard_by_beats >= set(range(before + 1, before + 6))


@pytest.mark.parametrize(
    ("today", "faults"),
    [
        ({"bouts": [{"victor": 1, "new": 2}], "more": 3}, []),
        ({"bouts": [{"winner": 1}]}, ["json.bouts[0].victor is gone"]),
        ({"bouts": [{"victor": 0}]}, ["json.bouts[0].victor was 1, and is 0"]),
        ({"bouts": [{"victor": True}]}, ["json.bouts[0].victor was 1, and is True"]),
        ({"bouts": []}, ["json.bouts was [{'victor': 1}], and is []"]),
    ],
)
def test_keys_may_be_added_but_nothing_may_be_lost_or_changed(today, faults):
    assert list(losses({"bouts": [{"victor": 1}]}, today, "json")) == faults
