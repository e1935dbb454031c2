import re

import pytest

from tests.browser.first_game import MANUAL, first_game


@pytest.mark.thorough
def test_the_manuals_worked_round_goes_as_it_says_and_yields_its_pictures(server, hall):
    server.start()
    manual = "".join(page.read_text("utf-8") for page in MANUAL.parent.glob("*.md"))

    taken = {name for name, _ in first_game(hall)}

    assert taken == set(re.findall(r"\(pictures/([\w-]+)\.png\)", manual))
