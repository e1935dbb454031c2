import re
import tomllib

import pytest
from django.conf import settings

from campaign.hall.screens import guide_parts
from tests import source
from tests.pages import text
from tests.routes import routes


@pytest.fixture
def guide(game, laptop):
    return text(laptop.get(game.url("guide"))).partition("<main")[2].partition("</main>")[0]


def test_it_has_every_part_of_the_manuals_page(guide):
    headings = re.findall(r"(?m)^## (.+)", settings.GUIDE_FILE.read_text(encoding="utf-8"))

    assert len(headings) > 5
    assert re.findall(r"<h2>(.+)</h2>", guide) == headings


def test_every_link_in_it_leads_somewhere(game, guide):
    links = set(re.findall(r'href="([^"]*)"', guide))
    anchors = {f"#{name}" for name in re.findall(r'id="([\w-]+)"', guide)}

    assert links - anchors == {game.url("rules")}
    assert "](" not in guide


def test_every_part_that_a_screen_links_to_is_there(guide):
    linked = {*guide_parts.OF_A_TAB.values(), *guide_parts.ROUTES_OF}
    screens = {route for named in guide_parts.ROUTES_OF.values() for route in named}

    assert linked <= set(re.findall(r'<section[^>]* id="([\w-]+)"', guide))
    assert screens <= {route.name for route in routes()}


def test_a_screen_links_to_its_own_part(game, laptop):
    assert game.url('guide#orders"') in text(laptop.get(game.url("papers")))
    assert '"/guide#accounts-and-backups"' in text(laptop.get("/backups"))
    assert 'href="/rules"' in text(laptop.get("/guide")).partition("<main")[2]


def test_the_wheel_and_the_image_carry_it():
    project = tomllib.loads((source.ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    path = settings.GUIDE_FILE.relative_to(source.ROOT).as_posix()

    assert path in project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    assert f"!{path}" in (source.ROOT / ".dockerignore").read_text(encoding="utf-8").split()
