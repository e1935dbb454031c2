import pypdfium2
import pytest
import zxingcpp
from playwright.sync_api import expect

from tests.browser.hall import live, press, sees
from tests.live.client import Device

pytestmark = pytest.mark.thorough

# A PDF has 72 points to the inch, and a poor printer twice as many dots.
SCALE = 2
LONG = " of Montmorency-Warburton upon the Wye and of Much Wenlock too"


def scan(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        pictures = [page.render(scale=SCALE, grayscale=True).to_numpy().copy() for page in document]
    return [code.bytes.decode() for one in pictures for code in zxingcpp.read_barcodes(one)]


def words_on_each_sheet(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.get_textpage().get_text_range() for page in document]


def test_a_printed_card_joins_the_wifi_and_signs_its_player_in(stocked, hall):
    stocked.environment["TILTYARD_URL"] = address = f"http://hall.test:{stocked.port}"
    stocked.start()
    names = dict(stocked.query("SELECT link, name FROM campaign_player"))
    links = [f"{address}/p/{link}" for link in names]
    cards = hall.as_device(Device(stocked).as_control(), "print?parts=cards")
    cards.get_by_label("Network name").fill("Café hall")
    cards.get_by_label("Its password").fill("port;cullis")
    press(cards, "Save the Wi-Fi")
    expect(cards.locator(".wifi")).to_have_count(len(names))
    joining = [r"WIFI:T:WPA;S:Café hall;P:port\;cullis;;"] * len(names)

    for theme in ("light", "dark"):
        cards.emulate_media(color_scheme=theme)
        assert sorted(scan(cards.pdf(format="A4"))) == sorted(links + joining)

    phone = hall.phone_by(links[0])
    expect(phone.locator(".brand")).to_contain_text(names[links[0].rpartition("/")[2]])


def test_one_press_prints_what_is_chosen_and_each_part_fits_its_sheets(stocked, hall):
    for table in ("campaign", "house", "player", "region"):
        stocked.query(f"UPDATE campaign_{table} SET name = substr(name || ?, 1, 60)", LONG)
    stocked.query("UPDATE campaign_player SET role = ?, person = ?", LONG[1:61], LONG[1:61])
    stocked.query(
        "UPDATE campaign_campaign SET wifi_name = ?, wifi_password = ?", "W" * 32, "W" * 63
    )
    stocked.start()
    laptop = hall.as_device(Device(stocked).as_control(), "print")
    # A headless browser never closes its print dialog.
    laptop.add_init_script("print = () => { document.title = 'Printing' }")

    laptop.get_by_label("Papers").fill("9")
    press(laptop, "Print")

    expect(laptop).to_have_title("Printing")
    sees(live(laptop), "8 to a sheet, × 2")
    headings = [
        *("Wi-Fi", "Wi-Fi", "How to play", "How to referee", "Travel papers", "Travel papers"),
        *("Battle order", "Banner loan", "Note to Control", "Bout", "Balances"),
    ]
    for paper in ("A4", "Letter"):
        sheets = words_on_each_sheet(laptop.pdf(format=paper))
        assert [
            one for one, sheet in zip(headings, sheets, strict=False) if one in sheet
        ] == headings
