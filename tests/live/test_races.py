"""Posts that arrive together. The SQL here suits SQLite and PostgreSQL alike."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest

from tests.browser.reading import count, gifts
from tests.live.client import Device, start_bout

pytestmark = pytest.mark.thorough


def at_once(posts):
    start = Barrier(len(posts))

    def send(post):
        start.wait()
        return post()

    with ThreadPoolExecutor(len(posts)) as pool:
        return list(pool.map(send, posts))


def renown(server, player):
    return server.query(
        "SELECT renown FROM campaign_purse"
        " WHERE id = (SELECT purse_id FROM campaign_player WHERE id = ?)",
        player,
    )[0][0]


def test_twenty_identical_posts_record_one_action(practice):
    control, (maud, *_) = Device(practice).as_control(), practice.player("Maud")
    actions, held = count(practice, "campaign_action"), renown(practice, maud)
    feast = {"players": maud, "renown": 4, "reason": "A feast", "deed": "award"}

    answers = at_once([partial(control.post, "purses/award", key="one", **feast)] * 20)

    assert [status for status, _ in answers] == [200] * 20
    assert all("awarded 4 renown to Maud" in text for _, text in answers)
    assert count(practice, "campaign_action") == actions + 1
    assert renown(practice, maud) == held + 4


def test_stakes_and_gifts_cannot_spend_a_token_twice(practice):
    control = Device(practice).as_control()
    (rider, name), (rival, _) = practice.query(
        "SELECT p.id, p.name FROM campaign_occupation o"
        " JOIN campaign_player p ON p.id = o.player_id ORDER BY o.id LIMIT 2"
    )
    phone = Device(practice).as_player(name)
    whole = renown(practice, rider)
    control.post("bouts/challenge", challenger=rider, challenged=rival, renown=whole)
    [(bout,)] = practice.query("SELECT id FROM jousts_bout")
    gift = {"receiver": rival, "renown": whole}
    spendings = [
        partial(control.post, f"bouts/{bout}/answer", renown=whole),
        partial(control.post, "purses/gift", giver=rider, **gift),
        partial(phone.post, "ledger/give", **gift),
    ]

    answers = at_once([partial(spend, key=key) for key in range(1, 7) for spend in spendings])

    assert sorted(status for status, _ in answers) == [200] + [422] * 17
    assert gifts(practice) + count(practice, "jousts_filling") == 1
    assert renown(practice, rider) == 0
    practice.run("verify")


def test_two_control_on_one_bout_record_one_pass(practice):
    control = Device(practice).as_control()
    bout, _ = start_bout(control)
    [(seen,)] = practice.query("SELECT revision FROM campaign_campaign")

    def tap(key):
        return control.post(f"bouts/{bout}/pass", winner=0, number=1, as_of=seen, key=key)

    with ThreadPoolExecutor(2) as pool:
        won, lost = sorted(pool.map(tap, "ab"))

    assert (won[0], lost[0]) == (200, 422)
    assert "that was for pass 1, and this is pass 2" in lost[1]
    assert practice.query("SELECT count(*) FROM jousts_pass") == [(1,)]
