"""The source's own modules, for the tests that must take in whatever is added to it."""

import inspect
from functools import cache
from importlib import import_module
from pathlib import Path

from campaign.services import history
from jousts.services import scorekeeping

ROOT = Path(__file__).parent.parent
# Importing it installs Twisted's reactor.
NOT_IMPORTED = {"campaign.hall.server.daphne"}


def files():
    paths = (path for app in ("campaign", "jousts") for path in (ROOT / app).rglob("*.py"))
    return sorted(path for path in paths if "migrations" not in path.parts)


@cache
def definitions():
    """Every function and class at the top of a module."""
    found = []
    for path in files():
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        if name not in NOT_IMPORTED:
            members = vars(import_module(name)).values()
            defined = (one for one in members if inspect.isfunction(one) or inspect.isclass(one))
            found += [one for one in defined if one.__module__ == name]
    return found


def actions():
    """Whatever `@action` or `@several_actions` has wrapped, known by the wrapper's code."""
    wrappers = history.undo.__code__, scorekeeping.uphold.__code__
    return [one for one in definitions() if getattr(one, "__code__", None) in wrappers]
