import re

import pytest
from django.utils.text import slugify

from tests import source

PAGES = [source.ROOT / "README.md", *sorted((source.ROOT / "docs").glob("*.md"))]


def anchors(page):
    return {slugify(title) for title in re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page

        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_links_to_every_page():
    readme, *pages = PAGES

    assert [
        page.name for page in pages if f"(docs/{page.name}" not in readme.read_text("utf-8")
    ] == []
