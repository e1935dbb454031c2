import pytest
from playwright.sync_api import expect

from tests.browser.hall import PROJECTOR, live, press, sees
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
        bea.post(f"bouts/{bout}/pass", winner=0)
        for screen in (herald, still):
            expect(screen.locator("#crier")).to_contain_text(news)

    herald.wait_for_function("() => seen.includes('fall')")
    assert {"charge", "leave", "fall", "TR"} <= set(herald.evaluate("seen"))
    assert still.evaluate("seen") == []


def test_it_pages_through_what_does_not_fit_until_it_is_held(hall, bea):
    start_bout(bea, renown=1)
    herald = hall.open("/", {"viewport": {"width": 1920, "height": 600}})
    herald.clock.install()
    herald.goto("/c/practice/herald")
    herald.locator("body").evaluate("(body) => (body.style.fontSize = '30px')")
    pager = herald.locator(".pager", has=herald.locator(".standings"))
    last = pager.locator("#standing-of-players tbody tr").last
    sees(pager, "1 of ")
    expect(last).not_to_be_in_viewport()

    for page in range(2, int(pager.locator(".folio").inner_text().split()[-1]) + 1):
        herald.clock.fast_forward(9000)
        sees(pager, f"{page} of ")
    expect(last).to_be_in_viewport()

    press(herald, "Hold the pages")
    herald.clock.fast_forward(9000)
    expect(last).to_be_in_viewport()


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
