"""Three referees on phones and the head of Control run two jousts and three battles at once."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import PHONE, follow, from_the_menu, live, press, sees, settled
from tests.browser.reading import count

pytestmark = pytest.mark.thorough


def test_nobody_is_refused_for_anothers_work(server, hall, noon):
    for region, house, attacker in ((17, 6, 21), (18, 6, 22), (23, 5, 19)):
        noon.tap("battles/new", region=region, house=house, players=attacker)
    *_, first, second, third = (pk for (pk,) in server.query("SELECT id FROM campaign_battle"))
    # Control has begun both of these before the referees come.
    noon.tap(f"battles/{first}/reveal")
    by_riders = noon.open(5, 13, renown=1)
    noon.agree(1, 9, renown=1)
    laptop = hall.as_device(noon.control, "desk")
    from_the_menu(laptop, "Team")
    press(laptop, "Invite a referee")
    phones, refusals = [], []
    for name in ("Rae", "Sam", "Tam"):
        link = laptop.locator(".address a").get_attribute("href")
        phones.append(phone := hall.open(link, PHONE))
        phone.get_by_label("Your name").fill(name)
        press(phone, "Sign in")
        follow(phone, "Go to my table")
        press(laptop, "A new code")
    rae, sam, tam = phones
    for screen in (*phones, laptop):
        screen.on("response", lambda got: got.status < 400 or refusals.append(got.url))

    follow(laptop, "Done")
    live(rae).get_by_role("button", name="Take the joust").first.click()
    for name, table in (
        ("Sam", f"joust:{noon.latest('jousts_joust')}"),
        ("Tam", f"battle:{first}"),
    ):
        live(laptop).get_by_label(f"A table for {name}").select_option(table)
        press(laptop, f"Send {name}")
    sees(tam, "Defence")
    laptop.goto(f"/c/practice/battles/{second}")

    rae.get_by_role("button", name="Open", exact=True).click()
    noon.ride(by_riders, 5, 13, [1, 2])
    press(laptop, "Reveal to the hall")
    press(rae, f"{noon.names[1]} wins the pass")
    press(live(tam), "holds")
    press(sam, "Confirm")
    sees(rae, "pass 2")
    press(rae, "Undo")
    press(laptop, "holds")
    press(tam, "Find another table")
    press(tam, "Take the battle")
    for number in (1, 2):
        expect(rae.locator(".table .eyebrow")).to_contain_text(f"pass {number}")
        press(rae, f"{noon.names[9]} wins the pass")
    expect(tam).to_have_url(f"http://hall.test:{server.port}/c/practice/battles/{third}")
    press(live(tam), "takes")

    sees(rae, f"{noon.names[9]} is the victor")
    sees(tam, "is over")
    for screen in (*phones, laptop):
        settled(screen)
    assert refusals == []
    results = server.query(
        "SELECT cause, recorded_by FROM campaign_settlement s JOIN campaign_action a"
        " ON a.id = action_id WHERE cause IN ('bout', 'battle') ORDER BY 1, 2"
    )
    assert results == [
        *(("battle", name) for name in ("Ada", "Tam", "Tam")),
        *(("bout", name) for name in ("Rae", "Sam")),
    ]
    assert count(server, "campaign_tableposting") == 5
