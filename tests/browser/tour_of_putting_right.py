"""Put right, for each kind of result, and what a phone then says."""

from playwright.sync_api import expect

from tests.browser.hall import follow, live, press, sees

LONG_REASON = "For holding the ford alone against the whole of the northern host, " * 3


def putting_right(tour):
    laptop, phone, (me, other, *_) = tour.laptop, tour.phone, tour.riders
    award = {"players": [me, other], "renown": 2, "reason": LONG_REASON[:200], "deed": "award"}
    tour.tap("purses/award", **award)
    tour.tap("purses/gift", giver=other, receiver=me, renown=1, words="With thanks")
    tour.tap("regions/9/hand-over", holder=me, words="A dowry")

    news = phone.locator(".news summary", has_text="holding the ford").locator("> span")
    is_cut = "(words) => words.scrollHeight > words.clientHeight + 1"
    assert news.evaluate(is_cut)
    news.click()
    assert not news.evaluate(is_cut)
    yield "news-opened", phone

    laptop.goto(f"/c/practice/results/{latest(tour, 'bout')}")
    live(laptop).locator("[name=challenged]").select_option(str(me))
    name = laptop.locator("[name=challenged] :checked").inner_text()
    expect(laptop.get_by_label(f"The challenged won ({name}")).to_be_attached()

    for cause in ("bout", "duel", "gift", "hand_over", "award"):
        laptop.goto(f"/c/practice/results/{latest(tour, cause)}")
        yield f"put-right-{cause}", live(laptop)
    laptop.get_by_role("checkbox").first.uncheck()
    press(laptop, "See what will change")
    sees(laptop, "−2 renown, leaving")
    yield "put-right-asked", laptop
    press(laptop, "Put it right")
    sees(laptop.locator(".line"), "since put right")
    yield "put-right-in-the-chronicle", laptop

    laptop.goto(f"/c/practice/results/{latest(tour, 'battle', side=0)}")
    holder = live(laptop).get_by_label("Holder afterwards")
    expect(holder).not_to_have_value("")
    laptop.get_by_label("The defence").check()
    expect(holder).to_have_value("")
    press(laptop, "See what will change")
    sees(laptop, "This is what will change")
    yield "put-right-battle", laptop
    press(laptop, "Put it right")
    sees(laptop, "stayed with")
    follow(laptop, "Put right")
    press(live(laptop), "Make it void…")
    press(laptop.locator(".notice"), "Make it void")
    sees(laptop, "The battle is void")
    yield "void-battle", laptop

    laptop.goto("/c/practice/regions/9/overview")
    sees(laptop, "handed over by Control (A dowry)")
    yield "region-with-its-titles", laptop


def latest(tour, cause, side=None):
    sql = "SELECT id, side FROM campaign_settlement WHERE cause = ? ORDER BY id DESC"
    return next(pk for pk, won in tour.server.query(sql, cause) if side in (None, won))
