"""A projector cannot scroll, so whatever is shown is shown whole."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import in_each_view, live
from tests.browser.high_noon import DEMO, HighNoon
from tests.browser.tour import Tour
from tests.browser.tour_of_the_herald import fill_the_lists, the_herald
from tests.live.client import Device

pytestmark = pytest.mark.thorough

SCREENS = [(1920, 1080, "light"), (1280, 720, "light"), (800, 600, "light")]
SMALL = {"viewport": {"width": 1280, "height": 720}}
TURN_MS = 7000

# The map's names that are under 24 px as drawn, reach outside it, or cover another.
MISPLACED_NAMES = """(names) => names.filter((name) => {
    const own = name.getBoundingClientRect();
    const frame = name.closest(".map-frame").getBoundingClientRect();
    const size = parseFloat(getComputedStyle(name).fontSize) * name.getScreenCTM().a;
    const covers = (box) => Math.min(own.right - box.left, box.right - own.left) > 0
        && Math.min(own.bottom - box.top, box.bottom - own.top) > own.height / 3;
    return size < 24 || own.left < frame.left - 4 || own.right > frame.right + 4
        || names.some((other) => other !== name && covers(other.getBoundingClientRect()));
}).map((name) => name.textContent)"""

# Whatever reaches outside its card or the screen, or lies over another card.
MISFITS = """async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    const box = (element) => element.getBoundingClientRect();
    const shown = (what) => [...document.querySelectorAll(what)].filter((e) => e.offsetParent);
    const spills = (a, b) => a.bottom > b.bottom + 2 || a.right > b.right + 2;
    const reaches = (a, b) => a.left < b.right - 2 && a.top < b.bottom - 2;
    const overlap = (a, b) => a !== b && reaches(box(a), box(b)) && reaches(box(b), box(a));
    const cards = shown(".card, #realm, #way-in, header");
    return [
        ...shown("[data-leaf]").filter((leaf) => spills(box(leaf), box(leaf.closest(".card")))),
        ...cards.filter((card) => spills(box(card), {bottom: innerHeight, right: innerWidth})),
        ...cards.filter((card) => cards.some((other) => overlap(card, other))),
    ].map((element) => element.id || element.className);
}"""

# Every piece of text under 24 px as it is drawn, on whichever of its card's pages.
TOO_SMALL = """() => {
    const hidden = [...document.querySelectorAll("[data-leaf][hidden]")];
    for (const leaf of hidden) leaf.hidden = false;
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const found = [];
    while (texts.nextNode()) {
        const [words, at] = [texts.currentNode.data.trim(), texts.currentNode.parentElement];
        if (!words || !at.checkVisibility() || at.closest(".unseen, title, desc")) continue;
        const size = parseFloat(getComputedStyle(at).fontSize) * (at.getScreenCTM?.().a ?? 1);
        if (size < 23.95) found.push(`“${words}” is ${size.toFixed(1)} px`);
    }
    for (const leaf of hidden) leaf.hidden = true;
    return found.slice(0, 3);
}"""


def lengthen_names(server):
    for table in ("campaign", "house", "player", "region", "alliance"):
        server.query(
            f"UPDATE campaign_{table} SET name = trim(substr(name || ?, 1, 40))",
            " of Montmorency-Warburton upon the Wye",
        )


@pytest.fixture
def busy(server):
    server.stock(*DEMO)
    server.start()
    fill_the_lists(HighNoon(server, Device(server).as_control()))


@pytest.mark.parametrize("standings_hidden", [False, True])
def test_nothing_is_cut_or_under_24_px_in_any_phase(server, hall, standings_hidden):
    server.stock("demo")
    lengthen_names(server)
    server.query("UPDATE campaign_campaign SET standings_hidden = ?", standings_hidden)
    server.start()

    found = []
    for name, herald in the_herald(Tour(hall)):
        for width, _, _ in in_each_view(herald, SCREENS):
            found += [f"{name}, {width} wide: {misfit}" for misfit in herald.evaluate(MISFITS)]
            if width == 1280:
                found += [f"{name}: {small}" for small in herald.evaluate(TOO_SMALL)]

    assert found == []


def test_six_bouts_show_at_once_and_small_type_would_be_found(hall, busy):
    herald = live(hall.open("/c/practice/herald", SMALL))

    assert herald.evaluate(MISFITS) == herald.evaluate(TOO_SMALL) == []
    expect(herald.locator(".bout").filter(visible=True)).to_have_count(6)
    herald.locator("h1").evaluate("(heading) => (heading.style.fontSize = '23px')")
    assert herald.evaluate(TOO_SMALL) == ["“The Practice Tourney” is 23.0 px"]


def test_a_large_realms_houses_are_named_in_turn_until_it_is_held(server, hall):
    server.stock("demo", "--rounds", "0", "--players", "120")
    server.start()
    control = Device(server).as_control()
    assert control.post("start-again", confirmed="yes")[0] == 200
    herald = hall.open("/", SMALL)
    herald.clock.install()
    herald.goto("/c/practice/herald")
    realm = live(herald).locator("#realm")
    on_show = realm.locator("text").filter(visible=True)

    def wait_a_turn():
        herald.clock.fast_forward(TURN_MS)
        # Until the next beat, a bar says that it is not current, and takes room from the map.
        assert live(herald).evaluate(MISFITS) == []

    seen = set()
    # This waits for the frames in which the map is fitted to its card.
    assert herald.evaluate(MISFITS) == []
    for _ in range(6):
        assert on_show.evaluate_all(MISPLACED_NAMES) == []
        seen.update(on_show.all_text_contents())
        wait_a_turn()
    assert on_show.count() < len(seen)
    assert seen == set(realm.locator("[data-homeland] text").all_text_contents())

    herald.get_by_role("button", name="Hold the pages").press("Enter")
    held = on_show.all_text_contents()
    wait_a_turn()
    assert on_show.all_text_contents() == held
