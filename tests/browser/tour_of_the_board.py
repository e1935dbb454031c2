"""The Board with six bouts open, and a rider's phone from challenge to result."""

from tests.browser.hall import follow, live, press, sees, settled
from tests.browser.high_noon import HighNoon


def the_board(tour):
    laptop, noon = tour.laptop, HighNoon(tour.server, tour.control)
    phone = tour.hall.phone(noon.names[1])

    follow(phone, "Challenge someone")
    phone.get_by_label(noon.names[9]).check()
    yield "challenging", live(phone)
    phone.get_by_label("For renown").fill("2")
    press(phone, "Send the challenge")
    sees(phone, "Waiting for")
    first = f"challenges/{noon.latest('jousts_challenge')}"
    noon.tap(f"ledger/{first}/answer", by=9, renown=1, infamy=1)
    phone.get_by_text("Raise…").click()
    sees(phone, "6 dice each")
    yield "countered-by-phone", phone
    press(phone, "Ride on these stakes")
    noon.send(12, 1)
    sees(phone, "challenges you")
    yield "queued-and-challenged", phone
    press(phone, "Decline")

    noon.tap(f"{first}/open", scorer="riders", sure="yes")
    mine = f"bouts/{noon.latest('jousts_bout')}"
    decided, _ = noon.open(2, 10, 1), noon.open(3, 11, 3, scorer="control")
    disputed, _, ended = noon.open(5, 13), noon.open(6, 14), noon.open(7, 15)
    noon.tap(f"{ended}/call", winner=0)
    noon.open(7, 16)
    for pair in ((4, 12), (1, 2), (4, 3), (8, 5)):
        noon.agree(*pair, renown=1)
    noon.ride(decided, 2, 10, (1, 2))
    noon.ride(disputed, 5, 13, [1])
    noon.tap(f"ledger/{disputed}/dispute", by=13, number=1)
    noon.tap("battles/new", region=8, house=5, players=17, table="3")
    noon.ride(mine, 1, 9, [1])
    sees(phone, "Your claim for pass 2")
    yield "claiming", phone
    noon.tap(f"ledger/{mine}/seal", by=9, number=2, count=4, face=2)
    press(phone, "face 5")
    sees(phone, "Lift your cup")
    yield "counting", phone

    laptop.goto("/c/practice/board")
    yield "board", live(laptop)
    laptop.keyboard.type("m" + "al" + "344221" + "35")
    sees(laptop, "Pass 4: ")
    settled(laptop)
    yield "board-with-a-table", laptop
    for key, name, words in [
        ("b", "board-riders-counting", "The riders are counting"),
        ("e", "board-confirming", "No stake moves"),
        ("x", "board-disputed", "The bout waits"),
        ("n", "board-picking", "Who rides?"),
    ]:
        laptop.keyboard.type(key)
        sees(laptop, words)
        yield name, laptop
    noon.send(8, 6)
    laptop.goto("/c/practice/board")
    press(live(laptop), "more")
    laptop.get_by_text("Answer…").click()
    yield "board-answering-for-a-rider", laptop

    order = {"region": 19, "players": 21, "expected": (22, 23, 1), "base": 21}
    noon.tap("battles/new", objectives=f"Capture {noon.names[19]}", **order)
    battle = f"battles/{noon.latest('campaign_battle')}"
    laptop.goto(f"/c/practice/{battle}")
    yield "battle-with-supporters-expected", live(laptop)
    noon.tap(f"{battle}/close", victor=0, holder=21, met=0)
    sees(laptop, "An objective names")
    yield "battle-aftermath", laptop
    noon.tap("clock/set", left="0:00")
    laptop.goto("/c/practice/board")
    laptop.locator(".queue summary").first.click()
    sees(laptop, "On the dice")
    yield "board-at-the-bell", laptop
