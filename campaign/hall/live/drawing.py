"""Turning the addresses of panels into HTML."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaign.hall.live.news import News
from campaign.hall.live.panel import Context
from campaign.hall.live.panels import PANELS
from campaign.hall.live.scene import Scene
from campaign.models import Campaign
from campaign.views.access import Access
from campaign.views.visitors import Visitor

PLAIN_PANELS_KEPT = 8192


class Address(NamedTuple):
    name: str
    number: int = 0

    @classmethod
    def parse(cls, text: str) -> "Address | None":
        name, _, number = text.partition("-")
        if name in PANELS and number.isdecimal() and len(number) < 19:
            return cls(name, int(number))
        return None

    def admits(self, visitor: Visitor) -> bool:
        access = PANELS[self.name].access
        if access is Access.PLAYER:
            return visitor.player is not None and visitor.player.pk == self.number
        return access.admits(visitor)

    def frame(self, html: str, revision: int) -> SafeString:
        return mark_safe(
            f'<div data-panel="{self.name}-{self.number}" data-revision="{revision}">{html}</div>'
        )


def draw(scene: Scene, addresses: Iterable[Address]) -> dict[Address, str]:
    """No request reaches these templates, so a panel cannot depend on who is looking."""
    numbers: dict[str, list[int]] = defaultdict(list)
    for address in addresses:
        numbers[address.name].append(address.number)
    drawn = {}
    for name, wanted in numbers.items():
        for number, context in PANELS[name].load(scene, wanted).items():
            if PANELS[name].is_plain or not context:
                html = _render_plain(name, scene.campaign.slug, tuple(context.items()))
            else:
                html = _render(name, scene.campaign, context)
            drawn[Address(name, number)] = html
    return drawn


def framed(scene: Scene, address: Address) -> SafeString:
    return address.frame(draw(scene, [address])[address], scene.campaign.revision)


def outdated(scene: Scene, addresses: Collection[Address], news: News) -> set[Address]:
    whole = {
        name
        for name, panel in PANELS.items()
        if panel.moves_with is None or news.touches(panel.moves_with)
    }
    due = {address for address in addresses if address.name in whole}
    for name in {address.name for address in addresses} - whole:
        copies = (Address(name, number) for number in PANELS[name].also(scene, news))
        due.update(copy for copy in copies if copy in addresses)
    return due


def _render(name: str, campaign: Campaign, context: Context) -> str:
    html = render_to_string(f"hall/panels/{name}.html", {"campaign": campaign, **context})
    return html.strip()


@lru_cache(PLAIN_PANELS_KEPT)
def _render_plain(name: str, slug: str, context: tuple[tuple[str, object], ...]) -> str:
    # All that these templates may use of the campaign is its address.
    return _render(name, Campaign(slug=slug), dict(context))
