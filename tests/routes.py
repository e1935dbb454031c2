"""Every route, with who may use it."""

import re
from dataclasses import dataclass

from django.urls import URLResolver, get_resolver


@dataclass(frozen=True)
class Route:
    pattern: str
    name: str
    access: str | None

    def path(self, slug, **ids):
        """`ids` gives a row for each noun of the addresses, such as bouts=7. Without, each is 1."""
        path = "/" + self.pattern.replace("<slug:slug>", slug)
        path = re.sub(r"([\w-]+)/<int:\w+>", lambda m: f"{m[1]}/{ids[m[1]] if ids else 1}", path)
        path = re.sub(r"\(\?P<\w+>.*?\)", "0", path).replace("^", "").replace("$", "")
        return re.sub(r"<[^>]+>", "x", path)


def routes(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry, prefix + str(entry.pattern))
        else:
            access = getattr(entry.callback, "access", None)
            yield Route(prefix + str(entry.pattern), entry.name, access)
