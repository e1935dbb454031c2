"""axe, on every screen: on a laptop by day, and on the narrowest phone in the dark.

A tour is slow, so the same one also tries a redraw on every form.
"""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.entries import spoiled_by_a_redraw
from tests.browser.hall import in_each_view
from tests.browser.tour import TOURS, Tour

pytestmark = pytest.mark.thorough

WCAG_2_2_AA = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
VIEWS = [(1366, 768, "light"), (320, 640, "dark")]


def faults(page):
    # Colours are judged at rest, not half-way through a fade, and the Herald starts them by itself.
    page.emulate_media(reduced_motion="reduce")
    page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    for violation in Axe().run(page, options=WCAG_2_2_AA).response["violations"]:
        yield from (f"{violation['id']} at {node['target']}" for node in violation["nodes"][:3])
    if page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth"):
        yield "it scrolls sideways"


@pytest.mark.parametrize("tour", TOURS)
def test_no_screen_breaks_wcag_or_spoils_an_entry(server, hall, tour):
    server.stock("demo")
    server.start()
    found, screens = [], 0
    for name, page in tour(Tour(hall)):
        screens += 1
        found += [f"{name}: {fault}" for fault in spoiled_by_a_redraw(page)["faults"]]
        for width, _, _ in in_each_view(page, VIEWS):
            found += [f"{name}, {width} wide: {fault}" for fault in faults(page)]

    assert not found, "\n".join(found)
    # The shortest tour is Day Break's.
    assert screens >= 8


def test_a_fault_would_be_found(hall, practice):
    page = hall.open("/")
    page.locator("label").evaluate("(label) => label.remove()")
    page.locator("h1").evaluate("(heading) => (heading.style.width = '200vw')")

    assert [fault.split(" at ")[0] for fault in faults(page)] == ["label", "it scrolls sideways"]
