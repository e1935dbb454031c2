"""Control's guide, which is the manual's own page, cut up so that a screen can link to its part."""

import re
from dataclasses import dataclass
from functools import lru_cache

from django.conf import settings
from django.http import HttpResponse
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaign.hall.views.manual import as_html
from campaign.views.access import Visit, for_any_account, for_referee
from campaign.views.responses import address, page

HEADING = re.compile(r"^## (.+)$", re.MULTILINE)
LINK_TO_A_PAGE = re.compile(r"\[(?P<words>[^]]+)\]\((?P<page>[^)#]+)[^)]*\)")


@dataclass(frozen=True)
class GuidePart:
    title: str
    text: SafeString

    @property
    def anchor(self) -> str:
        """The same as a repository's viewer gives it, so that one link serves both."""
        return slugify(self.title)


@for_referee
@require_safe
def guide(request: Visit) -> HttpResponse:
    return _page(request, "control.html", address(request.campaign, "rules"))


@for_any_account
@require_safe
def plain_guide(request: Visit) -> HttpResponse:
    """For the screens that are in no campaign."""
    return _page(request, "base.html", reverse("plain-rules"))


def _page(request: Visit, frame: str, rules_at: str) -> HttpResponse:
    preface, parts = _read(rules_at)
    return page(request, "hall/guide.html", frame=frame, preface=preface, parts=parts)


@lru_cache(maxsize=16)
def _read(rules_at: str) -> tuple[SafeString, list[GuidePart]]:
    def relink(link: re.Match[str]) -> str:
        # The app carries no other page of the manual, so a link to one is left as its words.
        return f"[{link['words']}]({rules_at})" if link["page"] == "rules.md" else link["words"]

    _title, _, text = settings.GUIDE_FILE.read_text(encoding="utf-8").partition("\n")
    preface, *rest = HEADING.split(LINK_TO_A_PAGE.sub(relink, text))
    return as_html(preface), list(map(GuidePart, rest[::2], map(as_html, rest[1::2])))
