import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from campaign.hall.live.panels import PANELS
from tests.live.client import Device, catch_up, hear, names, start_bout

PUBLIC = ["clock-0", "proclamations-0", "bouts-0", "leaders-0", "standings-0"]


def personal(phone):
    return [f"{name}-{phone.id}" for name in ("purse", "lines", "invitations", "my_bout")]


def is_dismissed(socket):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        for _ in range(5):
            hear(socket)
    return closed.value.rcvd.code == 4403


def heard_then_undone(socket, control):
    """The frames that the last action brought, less their revisions. It is then undone."""
    server = control.server
    frames = re.sub(r'revision="\d+"', "", catch_up(socket, server))
    [(action,)] = server.query("SELECT max(id) FROM campaign_action")
    control.post(f"history/{action}/undo")
    catch_up(socket, server)
    return frames


def test_a_socket_gets_everything_as_it_connects_and_then_only_what_changed(practice):
    control, maud = Device(practice).as_control(), Device(practice).as_player("Maud")
    with maud.watch("clock-0", *personal(maud)) as socket:
        assert names(hear(socket)[1]) == ["clock", "purse", "lines", "invitations", "my_bout"]

        control.post("purses/award", players=maud.id, renown=4, reason="A feast", deed="award")
        pushed = catch_up(socket, practice)

        assert sorted(names(pushed)) == ["lines", "purse"]
        assert 'id="renown">7<' in pushed


def test_a_change_made_with_no_notice_arrives_with_the_heartbeat(practice):
    with Device(practice).watch("leaders-0") as socket:
        hear(socket)
        shell = (
            "from campaign.services import setup; c = Campaign.objects.get();"
            "setup.edit(setup.control(c), c.houses.first(), {'name': 'Renamed'})"
        )
        practice.run("shell", "-c", shell)

        assert "Renamed" in catch_up(socket, practice)


def test_no_frame_carries_another_riders_claim(practice):
    control = Device(practice).as_control()
    bout, riders = start_bout(control)
    sealer, rival = (Device(practice).as_player(name) for name in riders)
    with rival.watch(*PUBLIC, *personal(rival)) as theirs, sealer.watch(*personal(sealer)) as own:
        hear(theirs), hear(own)
        frames = []
        for count, face in ((1, 2), (4, 6)):
            sealer.post(f"ledger/bouts/{bout}/seal", number=1, count=count, face=face)
            assert f"<b>{count} ×</b>" in catch_up(own, practice)
            frames.append(heard_then_undone(theirs, control))

    assert "sealed" in frames[0]
    assert frames[0] == frames[1]


def test_no_frame_carries_a_sealed_manoeuvre(practice):
    control = Device(practice).as_control()
    practice.query("UPDATE jousts_notice SET format = 'tilt'")
    for player in range(1, 9):
        control.post(f"players/{player}/sheet", fighting=3, animal_handling=3, endurance=3)
    bout, riders = start_bout(control)
    sealer, rival = (Device(practice).as_player(name) for name in riders)
    with rival.watch(*PUBLIC, *personal(rival)) as theirs:
        hear(theirs)
        frames = []
        for manoeuvre in ("braced", "aggressive"):
            sealer.post(f"ledger/bouts/{bout}/manoeuvre", number=1, manoeuvre=manoeuvre)
            frames.append(heard_then_undone(theirs, control))

    assert "manoeuvre sealed" in frames[0]
    assert frames[0] == frames[1]


def test_no_frame_follows_a_draft_or_anothers_reply(practice):
    control, maud = Device(practice).as_control(), Device(practice).as_player("Maud")
    control.post("battles/1/withdraw")
    for phase in (3, 4):
        control.post("desk/advance", leaving=phase)
    joust = {"venue": 1, "hosts": maud.id, "everyone": "on", "format": "cups"}
    control.post("houses/1/host", deed="announce", **joust)
    with maud.watch(*PUBLIC, *personal(maud)) as socket:
        catch_up(socket, practice)

        drafted = control.post("houses/1/host", deed="draft", **joust)
        replied = Device(practice).as_player("Søren").post("ledger/jousts/2/reply", attending="yes")

        assert (drafted[0], replied[0]) == (200, 200)
        assert catch_up(socket, practice) == ""


def test_every_panel_as_everyone(practice):
    def is_let_in(device, panel):
        with device.watch(panel) as socket, suppress(ConnectionClosed):
            return bool(hear(socket))
        return False

    control, maud = Device(practice).as_control(), Device(practice).as_player("Maud")
    organiser, elsewhere = Device(practice), Device(practice)
    invitation = re.search(r"/welcome/[\w-]+", control.post("/control/invite", organiser="yes")[1])
    organiser.get(invitation[0])
    organiser.post(invitation[0], name="Olive")
    practice.run("demo", "--campaign", "other", "--players", "2", "--rounds", "0")
    [(link,)] = practice.query("SELECT link FROM campaign_player ORDER BY id DESC LIMIT 1")
    elsewhere.get(f"/p/{link}")
    everyone = [
        Device(practice),
        maud,
        Device(practice).as_player("Søren"),
        elsewhere,
        organiser,
        control,
    ]
    admitted = {"anyone": everyone, "player": [maud], "staff": [organiser, control]}

    for name, panel in PANELS.items():
        address = f"{name}-{maud.id if panel.access == 'player' else 0}"
        assert [d for d in everyone if is_let_in(d, address)] == admitted[panel.access], name
    assert not is_let_in(maud, "nonsense")
    with pytest.raises(InvalidStatus):
        maud.watch("clock-0", origin="http://elsewhere.invalid")


def test_a_hostile_name_stays_text_in_a_push(practice):
    control = Device(practice).as_control()
    with Device(practice).watch(*PUBLIC) as socket:
        hear(socket)

        control.post("players/1", name="<img src=x>")

        pushed = catch_up(socket, practice)
    assert "&lt;img src=x&gt;" in pushed
    assert "<img" not in pushed


def test_reissuing_a_link_or_signing_out_ends_the_sockets(practice):
    control, maud = Device(practice).as_control(), Device(practice).as_player("Maud")
    with maud.watch(*personal(maud)) as phone, control.watch("desk-0") as desk:
        hear(phone), hear(desk)

        control.post(f"players/{maud.id}/reissue")
        assert is_dismissed(phone)
        control.post("/sign-out")
        assert is_dismissed(desk)


def test_two_control_on_one_bout_record_one_pass(practice):
    control = Device(practice).as_control()
    bout, _ = start_bout(control)
    [(seen,)] = practice.query("SELECT max(id) FROM campaign_action")

    def tap(key):
        return control.post(f"bouts/{bout}/pass", winner=0, seen=seen, key=key)

    with ThreadPoolExecutor(2) as pool:
        won, lost = sorted(pool.map(tap, "ab"))

    assert (won[0], lost[0]) == (200, 422)
    assert "got there first" in lost[1]
    assert practice.query("SELECT count(*) FROM jousts_pass") == [(1,)]
