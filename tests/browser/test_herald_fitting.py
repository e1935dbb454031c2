"""A projector cannot scroll, so whatever is shown is shown whole."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import PROJECTOR, in_each_view, live, press
from tests.browser.high_noon import DEMO, HighNoon
from tests.browser.tour import Tour
from tests.browser.tour_of_the_herald import fill_the_lists, the_herald
from tests.live.client import Device

pytestmark = pytest.mark.thorough

SCREENS = [(1920, 1080, "light"), (1280, 720, "light"), (800, 600, "light")]
SMALL = {"viewport": {"width": 1280, "height": 720}}
PAGE_MS = 9000

# Whatever reaches outside its card or the screen, or lies over another card.
MISFITS = """async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    const box = (element) => element.getBoundingClientRect();
    const shown = (what) => [...document.querySelectorAll(what)].filter((e) => e.offsetParent);
    const spills = (a, b) => a.bottom > b.bottom + 2 || a.right > b.right + 2;
    const reaches = (a, b) => a.left < b.right - 2 && a.top < b.bottom - 2;
    const overlap = (a, b) => a !== b && reaches(box(a), box(b)) && reaches(box(b), box(a));
    const cards = shown(".card, #way-in, header");
    return [
        ...shown("[data-leaf]").filter((leaf) => spills(box(leaf), box(leaf.closest(".card")))),
        ...cards.filter((card) => spills(box(card), {bottom: innerHeight, right: innerWidth})),
        ...cards.filter((card) => cards.some((other) => overlap(card, other))),
    ].map((element) => element.id || element.className);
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
def test_nothing_is_cut_in_any_phase_on_any_screen(server, hall, standings_hidden):
    server.stock("demo")
    lengthen_names(server)
    server.query("UPDATE campaign_campaign SET standings_hidden = ?", standings_hidden)
    server.start()

    found = []
    for name, herald in the_herald(Tour(hall)):
        for width, _, _ in in_each_view(herald, SCREENS):
            found += [f"{name}, {width} wide: {misfit}" for misfit in herald.evaluate(MISFITS)]

    assert found == []


def test_six_bouts_two_battles_and_both_queues_show_at_once(hall, busy):
    herald = live(hall.open("/c/practice/herald", PROJECTOR))

    for _, height, _ in in_each_view(herald, SCREENS):
        assert herald.evaluate(MISFITS) == []
        for selector, count in ((".bout", 6), (".fight", 2), (".pairs", 2)):
            expect(herald.locator(selector).filter(visible=True)).to_have_count(count)
        size = herald.locator("#lead").evaluate("(e) => parseFloat(getComputedStyle(e).fontSize)")
        assert size > height / 60


def test_high_noon_has_room_for_one_more_card(hall, busy):
    herald = live(hall.open("/c/practice/herald", SMALL))

    herald.locator(".stage").evaluate(
        "(stage, card) => stage.insertAdjacentHTML('beforeend', card)",
        '<div class="card"><p data-leaf>A bracket</p></div>',
    )

    assert herald.evaluate(MISFITS) == []
    assert herald.get_by_text("A bracket").bounding_box()["width"] > 200
    expect(herald.locator(".bout").filter(visible=True)).to_have_count(6)


def test_a_large_realm_is_turned_through_whole_until_it_is_held(server, hall):
    server.stock("demo", "--rounds", "0", "--players", "120")
    server.start()
    control = Device(server).as_control()
    control.post("start-again", sure="yes")
    herald = hall.open("/", SMALL)
    herald.clock.install()
    herald.goto("/c/practice/herald")
    realm = live(herald).locator("#realm")
    on_show = realm.locator(".homeland > .name").filter(visible=True)
    pages = int(realm.get_attribute("data-folio").split()[-1])

    seen = []
    for page in range(1, pages + 1):
        expect(realm).to_have_attribute("data-folio", f"{page} of {pages}")
        assert herald.evaluate(MISFITS) == []
        seen += on_show.all_text_contents()
        herald.clock.fast_forward(PAGE_MS)
    assert pages > 1
    assert seen == realm.locator(".homeland > .name").all_text_contents()

    press(herald, "Hold the pages")
    herald.clock.fast_forward(PAGE_MS)
    expect(realm).to_have_attribute("data-folio", f"1 of {pages}")
