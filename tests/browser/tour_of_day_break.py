"""From the papers and a full inbox to a battle of six, and its verdict."""

from tests.browser.day_break import ATTACKERS, DayBreak
from tests.browser.hall import live, press, sees


def day_break(tour):
    laptop, day = tour.laptop, DayBreak(tour.server, tour.control)
    phone = tour.hall.phone(day.names[5])
    day.gather()
    day.send_order(supporters=(*ATTACKERS, 16))
    day.send_order()
    order = day.latest("campaign_dispatch")
    day.tap("ledger/send/note", by=5, words="Our Gambit: we open the sluices at dusk.")
    day.tap("ledger/send/joust", by=5, venue=5, hosts=5, everyone="on", format="cups")
    for name, page, path in [
        ("papers-coming-in", laptop, "papers"),
        ("inbox-full", laptop, "inbox"),
        ("order-being-edited", laptop, f"battles?dispatch={order}"),
        ("sent-to-control", phone, "ledger/send"),
    ]:
        page.goto(f"/c/practice/{path}")
        yield name, live(page)

    laptop.goto("/c/practice/replies?player=16")
    sees(laptop, "Declines")
    yield "a-reply", laptop
    press(laptop, "Loan")
    yield "a-loan", laptop
    day.tap(f"inbox/{order}/accept")
    laptop.goto(f"/c/practice/battles/{day.latest('campaign_battle')}")
    yield "battle-still-secret", live(laptop)
    day.advance(1)
    press(laptop, "All of these")
    sees(laptop, "All came")
    yield "battle-of-six", laptop
    laptop.get_by_text("Other terms…").first.click()
    yield "battle-on-other-terms", laptop
    press(laptop, "on these terms")
    sees(laptop, "Put right")
    yield "battle-closed", laptop
