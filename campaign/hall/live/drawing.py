"""Turning the addresses of panels into HTML."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaign.hall.live.panels import PANELS
from campaign.hall.live.scene import Scene
from campaign.views.access import Access
from campaign.views.visitors import Visitor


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
        rendered: dict[int, str] = {}
        for number, context in PANELS[name].load(scene, wanted).items():
            if id(context) not in rendered:
                rendered[id(context)] = render_to_string(
                    f"hall/panels/{name}.html", {"campaign": scene.campaign, **context}
                ).strip()
            drawn[Address(name, number)] = rendered[id(context)]
    return drawn


def framed(scene: Scene, address: Address) -> SafeString:
    return address.frame(draw(scene, [address])[address], scene.campaign.revision)


def outdated(scene: Scene, addresses: Iterable[Address], changed: Collection[str]) -> set[Address]:
    kinds = {subject.partition(":")[0] for subject in changed}
    whole = {
        name
        for name, panel in PANELS.items()
        if panel.moves_with is None or not kinds.isdisjoint(panel.moves_with)
    }
    return {
        address
        for address in addresses
        if address.name in whole
        or any(own in changed for own in PANELS[address.name].own(scene, address.number))
    }
