import asyncio
import re

import pytest
from channels.layers import get_channel_layer

from campaign.hall.live import hub
from campaign.hall.live.panel import PANELS
from campaign.models import Role
from campaign.services import broadcast, history, setup
from jousts.services import sheets
from tests.game import Game, create_campaign
from tests.hall.live.hall import Closed, names
from tests.jousts.tilt.cast import A
from tests.taps import edited
from tests.visitors import as_referee, invited

PUBLIC = ["clock-0", "proclamations-0", "bouts-0", "leaders-0", "standings-0"]
SIGNED_OUT = 4403


def personal(player):
    return [f"{name}-{player.pk}" for name in ("purse", "news", "invitations", "my_bout")]


def listening(hall, client, *panels):
    """A socket that has had its first frame."""
    socket = hall.watch(client, *panels)
    socket.hear()
    return socket


def closing_code(socket):
    with pytest.raises(Closed) as closed:  # noqa: PT012
        for _ in range(5):
            socket.hear()
    return closed.value.code


def heard_then_undone(socket, game):
    """The frames that the last action brought, less their revisions. It is then undone."""
    frames = re.sub(r'revision="\d+"', "", socket.catch_up())
    history.undo(game.control, game.campaign.actions.last())
    socket.catch_up()
    return frames


def test_a_socket_gets_everything_as_it_connects_and_then_only_what_changed(
    game, hall, laptop, phone_of
):
    socket = hall.watch(phone_of(game.maud), "clock-0", *personal(game.maud))
    assert names(socket.hear()[1]) == ["clock", "purse", "news", "invitations", "my_bout"]

    hall.post(laptop, "purses/award", players=game.maud.pk, renown=4, reason="Feast", deed="award")

    _, pushed = socket.hear()
    assert sorted(names(pushed)) == ["news", "purse"]
    assert 'id="renown">7<' in pushed


def test_a_change_made_with_no_broadcast_arrives_with_the_heartbeat(game, control, hall):
    socket = listening(hall, None, "leaders-0")
    setup.edit(control, game.ashgrove, {"name": "Renamed"})

    hall.hub.beat()

    assert "Renamed" in socket.hear()[1]


def test_the_hub_has_one_channel_however_many_sockets_and_forgets_each_that_leaves(game, hall):
    sockets = [listening(hall, None, "clock-0") for _ in range(3)]
    watchers = hall.hub.rooms[game.campaign.pk].watchers

    assert [watcher.socket.channel_layer for watcher in watchers] == [None] * 3
    assert [list(group) for group in get_channel_layer().groups.values()] == [[hall.hub.channel]]
    for socket in sockets:
        socket.close()
    assert hall.hub.rooms == {}


def test_no_frame_carries_another_riders_claim(game, hall, phone_of):
    game.to_the_lists()
    bout, sealer = game.start(2), phone_of(game.maud)
    theirs = listening(hall, phone_of(game.soren), *PUBLIC, *personal(game.soren))
    own = listening(hall, sealer, *personal(game.maud))
    frames = []

    for count, face in ((1, 2), (4, 6)):
        hall.post(sealer, f"ledger/bouts/{bout.pk}/seal", number=1, count=count, face=face)
        assert f"<b>{count} ×</b>" in own.catch_up()
        frames.append(heard_then_undone(theirs, game))

    assert "sealed" in frames[0]
    assert frames[0] == frames[1]


def test_no_frame_carries_a_sealed_manoeuvre(game, control, hall, phone_of):
    for player in (game.maud, game.soren):
        sheets.write(control, player, A)
    game.to_the_lists(format="tilt")
    bout, sealer = game.start(), phone_of(game.maud)
    theirs = listening(hall, phone_of(game.soren), *PUBLIC, *personal(game.soren))
    frames = []

    for manoeuvre in ("braced", "aggressive"):
        hall.post(sealer, f"ledger/bouts/{bout.pk}/manoeuvre", number=1, manoeuvre=manoeuvre)
        frames.append(heard_then_undone(theirs, game))

    assert "manoeuvre sealed" in frames[0]
    assert frames[0] == frames[1]


def test_no_frame_follows_a_draft_or_anothers_reply(game, hall, laptop, phone_of):
    game.advance()
    joust = game.announce()
    socket = listening(hall, phone_of(game.maud), *PUBLIC, *personal(game.maud))
    terms = {"venue": game.millford.pk, "hosts": game.maud.pk, "everyone": "on", "format": "cups"}

    drafted = hall.post(laptop, f"houses/{game.ashgrove.pk}/host", deed="draft", **terms)
    replied = hall.post(phone_of(game.soren), f"ledger/jousts/{joust.pk}/reply", attending="yes")

    assert (drafted.status_code, replied.status_code) == (200, 200)
    assert socket.catch_up() == ""


def test_every_panel_as_everyone(game, hall, client, laptop, organiser, phone_of):
    def is_let_in(visitor, panel):
        socket = hall.watch(visitor, panel)
        try:
            return bool(socket.hear())
        except Closed:
            return False
        finally:
            socket.close()

    maud, elsewhere = phone_of(game.maud), phone_of(Game(create_campaign("Autumn")).maud)
    referee = as_referee(game.control.account)
    foreigner = invited(game.control.account, Role.CONTROL, "Dee", "autumn")
    everyone = [
        client,
        maud,
        phone_of(game.soren),
        elsewhere,
        foreigner,
        referee,
        organiser,
        laptop,
    ]
    admitted = {
        "anyone": everyone,
        "player": [maud],
        "referee": [referee, organiser, laptop],
        "staff": [organiser, laptop],
        "control": [laptop],
    }

    for name, panel in PANELS.items():
        panel_id = f"{name}-{game.maud.pk if panel.access == 'player' else 0}"
        assert [one for one in everyone if is_let_in(one, panel_id)] == admitted[panel.access], name
    assert not is_let_in(maud, "nonsense")


def test_another_site_or_another_address_gets_no_socket(hall):
    assert hall.watch(None, "clock-0").is_accepted
    assert not hall.watch(None, "clock-0", origin="http://elsewhere.invalid").is_accepted
    assert not hall.watch(None, path="/nowhere").is_accepted


def test_a_hostile_name_stays_text_in_a_push(game, hall, laptop):
    socket = listening(hall, None, *PUBLIC)

    hall.post(laptop, f"players/{game.maud.pk}", **edited(name="<img src=x>"))

    pushed = socket.catch_up()
    assert "&lt;img src=x&gt;" in pushed
    assert "<img" not in pushed


def test_reissuing_a_link_or_signing_out_ends_the_sockets(game, hall, laptop, phone_of):
    phone = listening(hall, phone_of(game.maud), *personal(game.maud))
    desk = listening(hall, laptop, "just_recorded-0")

    hall.post(laptop, f"players/{game.maud.pk}/reissue")
    assert closing_code(phone) == SIGNED_OUT

    hall.post(laptop, "/sign-out")
    hall.hub.beat()
    assert closing_code(desk) == SIGNED_OUT


def test_the_hub_stays_in_its_group_through_a_day_of_silence(game, hall, laptop, monkeypatch):
    monkeypatch.setattr(hub, "HEARTBEAT_SECONDS", 0.01)
    monkeypatch.setattr(hall.hub, "beat", lambda: None)
    socket = listening(hall, None, "leaders-0")
    joined = get_channel_layer().groups[broadcast.GROUP]
    joined[hall.hub.channel] -= 25 * 60 * 60
    hall.loop.run(asyncio.sleep(0.05))

    hall.post(laptop, f"players/{game.maud.pk}", **edited(name="Renamed"))

    assert "Renamed" in socket.hear()[1]


def test_a_board_hears_of_a_phone_that_connects_though_nothing_is_recorded(
    game, hall, laptop, phone_of
):
    game.to_the_lists()
    game.send(game.maud, game.soren)
    board = hall.watch(laptop, "needs-0")
    assert "Søren has no phone" in board.hear()[1]

    listening(hall, phone_of(game.soren), *personal(game.soren))
    heard = board.catch_up()

    assert names(heard) == ["needs"]
    assert "no phone" not in heard
