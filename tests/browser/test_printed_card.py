import pypdfium2
import pytest
import zxingcpp
from playwright.sync_api import expect

from tests.live.client import Device

pytestmark = pytest.mark.thorough

# A PDF has 72 points to the inch, and a poor printer twice as many dots.
SCALE = 2


def scan(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        pictures = [page.render(scale=SCALE, grayscale=True).to_numpy().copy() for page in document]
    return [code.text for picture in pictures for code in zxingcpp.read_barcodes(picture)]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_qr_on_a_printed_card_signs_its_player_in(stocked, hall, theme):
    stocked.environment["TILTYARD_URL"] = address = f"http://hall.test:{stocked.port}"
    stocked.start()
    names = dict(stocked.query("SELECT link, name FROM campaign_player"))
    cards = hall.as_device(Device(stocked).as_control(), "cards")
    cards.emulate_media(color_scheme=theme)

    scanned = scan(cards.pdf(format="A4"))

    assert sorted(scanned) == sorted(f"{address}/p/{link}" for link in names)
    phone = hall.phone_by(scanned[0])
    expect(phone.locator("h1")).to_contain_text(names[scanned[0].rpartition("/")[2]])
