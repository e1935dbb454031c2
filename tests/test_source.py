"""What import-linter cannot see."""

import inspect
import re
from collections import Counter

from tests import source


def test_a_class_shares_its_name_only_where_the_game_has_two_of_a_thing():
    names = Counter(one.__name__ for one in source.definitions() if inspect.isclass(one))

    # Cups and tilts each have passes and rulings. Django asks for the name Command.
    assert {name for name in names if names[name] > 1} == {"Pass", "Rulings", "Command"}


def test_the_core_uses_none_of_the_halls_templates_or_tags():
    modules = [path for path in source.files() if "hall" not in path.relative_to(source.ROOT).parts]
    templates = [
        path
        for app in ("campaign", "jousts")
        for path in (source.ROOT / "templates" / app).rglob("*.html")
    ]
    of_the_hall = re.compile(r"[\"']hall/|{% load [^%]*\b(panels|guide)\b")

    assert modules
    assert templates
    assert [path for path in modules + templates if of_the_hall.search(path.read_text())] == []
