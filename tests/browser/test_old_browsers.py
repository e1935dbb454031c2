"""A browser skips the CSS that it does not know, so misspelling a feature makes Chromium old."""

import re

import pytest
from playwright.sync_api import expect

from tests import source


@pytest.mark.thorough
@pytest.mark.parametrize(("feature", "unknown"), [(":has(", ":hath("), ("& >", "% >")])
def test_a_browser_that_lacks_a_feature_is_told_what_it_needs(practice, hall, feature, unknown):
    def misspell(route):
        sheet = route.fetch(url=route.request.url.replace("hall.test", "127.0.0.1"))
        route.fulfill(content_type="text/css", body=sheet.text().replace(feature, unknown))

    page = hall.open("/join")
    notice = page.get_by_text("This browser is too old")
    expect(notice).to_be_hidden()

    page.route("**/*.css*", misspell)
    page.reload()

    expect(notice).to_be_in_viewport()


def test_the_notice_and_the_readme_name_the_same_browsers():
    def named(file):
        text = (source.ROOT / file).read_text(encoding="utf-8")
        return set(re.findall(r"(Safari|iOS|Chrome|Edge|Firefox)\s([\d.]*\d)", text))

    assert named("templates/base.html") == named("README.md") != set()


def nested_selectors(css):
    blocks = []
    for words, mark in re.findall(r"([^{};]*)([{};])", re.sub(r"(?s)/\*.*?\*/", "", css)):
        if mark == "{":
            if any(not outer.startswith("@") for outer in blocks):
                yield words.strip()
            blocks.append(words.strip())
        elif mark == "}":
            blocks.pop()


def test_no_nested_rule_begins_with_an_element():
    """Safari before 17.2 and Chrome before 120 would drop it. Put `&` first."""
    sheets = (source.ROOT / "static").rglob("*.css")
    nested = [one for path in sheets for one in nested_selectors(path.read_text(encoding="utf-8"))]

    assert nested
    assert [selector for selector in nested if selector[0].isalpha()] == []
