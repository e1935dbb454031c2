"""All that one visitor can fetch, for comparing with and without a secret."""

import re

from tests.pages import text
from tests.routes import routes

# A revision says only that something happened. The token is masked afresh for every page,
# and a page to print gives the time.
VARYING = re.compile(
    r'data-revision="\d+"|"(revision|now)": \d+|name="csrfmiddlewaretoken" value="\w+"|stood on .*'
)


def all_in_reach(client, game):
    """Of this campaign. An address that names none, but for the list of them, shows none."""
    reachable = (r for r in routes() if r.access in ("anyone", "player"))
    paths = ["/", *(r.path(game.campaign.slug) for r in reachable if "<slug:slug>" in r.pattern)]
    paths += [
        game.url(f"ledger/history?player={p.pk}") for p in (game.maud, game.soren, game.piers)
    ]
    return {path: VARYING.sub("", text(client.get(path))) for path in paths}
