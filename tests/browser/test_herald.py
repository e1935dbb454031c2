import pytest
from playwright.sync_api import expect

from campaign.hall.screens.herald.panels.standings import ROWS_AT_GLOAMING
from tests.browser.hall import PROJECTOR, live, press, sees
from tests.browser.high_noon import DEMO
from tests.live.client import Device, call_off_battles, start_bout

pytestmark = pytest.mark.thorough

# Notes what the page animates and sounds, since both are over before a test could look.
EAVESDROP = """
    window.seen = [];
    addEventListener("animationstart", (event) => seen.push(event.animationName));
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...how) {
        seen.push(this.tagName);
        return animate.apply(this, how);
    };
    window.notes = 0;
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {};
"""


@pytest.fixture
def bea(practice):
    return Device(practice).as_control("Bea")


def projector(hall, **options):
    herald = live(hall.open("/c/practice/herald", PROJECTOR, **options))
    herald.evaluate(f"() => {{ {EAVESDROP} }}")
    return herald


def test_a_bout_moves_on_the_herald_unless_motion_is_unwanted(hall, bea):
    bout, riders = start_bout(bea, renown=1)
    herald, still = projector(hall), projector(hall, reduced_motion="reduce")

    for news in (f"Pass 1: {riders[0]}.", f"{riders[0]} is the victor"):
        bea.award_pass(bout, 0)
        for screen in (herald, still):
            expect(screen.locator("#crier")).to_contain_text(news)

    herald.wait_for_function("() => seen.includes('fall') && seen.includes('raise')")
    assert {"charge", "leave", "fall", "LI", "raise"} <= set(herald.evaluate("seen"))
    sees(still, "Unhorsed!")
    assert still.evaluate("seen") == []


def test_the_chime_rings_once_for_a_phase_and_only_when_asked_for(hall, bea):
    call_off_battles(bea)
    herald, silent = projector(hall), projector(hall)
    press(herald, "Chime")
    a_ring = herald.evaluate("notes")

    bea.post("desk/advance", leaving=3)

    for screen in (herald, silent):
        sees(screen, "Gloaming")
    assert a_ring > 0
    assert [screen.evaluate("notes") for screen in (herald, silent)] == [2 * a_ring, 0]


def test_a_tie_at_the_cut_is_counted_and_the_standings_move_at_gloaming(hall, server):
    server.stock(*DEMO)
    server.start()
    bea = Device(server).as_control()
    call_off_battles(bea)
    bea.post("desk/advance", leaving=3)
    herald = projector(hall)
    players = herald.locator("#standing-of-players")

    eleven = range(1, 12)
    bea.post("purses/award", players=eleven, renown=9, reason="Feast", deed="award")

    expect(players.locator("li").first).to_contain_text("▲9")
    expect(players.locator("li")).to_have_count(ROWS_AT_GLOAMING)
    expect(players).to_contain_text(f"and {len(eleven) - ROWS_AT_GLOAMING} more")


def test_it_asks_to_stay_awake_whenever_it_comes_into_view(hall, practice):
    herald = hall.open("/")
    herald.add_init_script(
        "window.asked = []; navigator.wakeLock = {request: (k) => asked.push(k)}"
    )
    herald.goto("/c/practice/herald")

    live(herald).evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    assert herald.evaluate("asked") == ["screen", "screen"]
