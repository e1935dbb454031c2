"""A page's stylesheets as one file, and its modules as another.

A browser opens a connection for each file that it is waiting on, up to six, and Windows has few to
spare. They are joined as they are asked for, so there is still no build step.
"""

import posixpath
import re
from functools import cache, lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from campaign.config.middleware import Handler

# As in "joined/base,herald/layout.css". campaign/templatetags/bundles.py writes these.
ADDRESS = re.compile(r"joined/([a-z/,-]{1,300})\.(css|js)")
TYPES = {"css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8"}
FOR_GOOD = "public, max-age=31536000, immutable"
BUNDLES_KEPT = 64

# All of the modules' syntax that can be joined. A test holds them to it.
IMPORT = re.compile(r'^import (?:(\{[\w, ]+\}) from )?"(\.[\w./-]+)\.js";$', re.MULTILINE)
RENAMING = re.compile(r"(?<=\w) as (?=\w)")
EXPORT = re.compile(r"^export ((?:async function|function|const) (\w+))", re.MULTILINE)


def serve_bundles(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if asked := ADDRESS.fullmatch(request.path.removeprefix(settings.STATIC_URL)):
            names, kind = tuple(dict.fromkeys(asked[1].split(","))), asked[2]
            if all(name in sources(kind) for name in names):
                headers = {"Cache-Control": FOR_GOOD}
                return HttpResponse(joined(names, kind), TYPES[kind], headers=headers)
        return get_response(request)

    return middleware


@cache
def sources(kind: str) -> dict[str, str]:
    """By name, such as "herald/layout"."""
    folder = settings.ASSETS / "static" / kind
    return {
        file.relative_to(folder).with_suffix("").as_posix(): file.read_text(encoding="utf-8")
        for file in folder.rglob(f"*.{kind}")
    }


@lru_cache(BUNDLES_KEPT)
def joined(names: tuple[str, ...], kind: str) -> str:
    if kind == "css":
        return "\n".join(sources(kind)[name] for name in names)
    modules: dict[str, str] = {}
    for name in names:
        _add_module(name, modules)
    return "\n".join(["const modules = {};", *modules.values()])


def _add_module(name: str, modules: dict[str, str]) -> None:
    """After those that it imports, as a browser would run them. Each keeps a scope of its own."""

    def imported(statement: re.Match[str]) -> str:
        other = posixpath.normpath(posixpath.join(posixpath.dirname(name), statement[2]))
        _add_module(other, modules)
        # "{ a as b }" in an import is "{ a: b }" in an assignment.
        names = RENAMING.sub(": ", statement[1] or "")
        return f'const {names} = modules["{other}"];' if names else ""

    if name not in modules:
        body = IMPORT.sub(imported, sources("js")[name])
        exports = ", ".join(exported for _, exported in EXPORT.findall(body))
        body = EXPORT.sub(r"\1", body)
        modules[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exports} }};\n}})();'
