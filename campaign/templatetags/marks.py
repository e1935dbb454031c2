"""Small marks that every template uses: addresses, shields, dice and figures."""

from importlib import metadata
from typing import Any

import segno
from django import template
from django.forms import BoundField
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.models import House
from campaign.rules import wording
from campaign.rules.heraldry import Colours
from campaign.rules.tokens import Tokens
from campaign.services.standings import Place
from campaign.views.responses import address

MAX_DICE_DRAWN = 12

register = template.Library()
register.filter(wording.table_name)
register.filter(wording.table_line)


@register.simple_tag(takes_context=True)
def at(context: template.Context, route: str, *parts: object) -> str:
    """The address of a page of this campaign."""
    return address(context["campaign"], route, *parts)


@register.simple_tag(takes_context=True)
def link_to(context: template.Context, route: str, label: str, *also: str) -> SafeString:
    """A navigation link, marked as current on its own page and on the routes in `also`."""
    here = context["request"].resolver_match.url_name in (route, *also)
    current = "page" if here else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', at(context, route), current, label)


@register.simple_tag(takes_context=True)
def clause_link(context: template.Context, clause: str, line: int | None = None) -> SafeString:
    """In a new tab, so that the form which was refused stays as it was typed."""
    if not clause:
        return SafeString()
    rules = at(context, "rules") if context.get("campaign") else reverse("plain-rules")
    link = '<a class="tag" href="{0}#{1}" target="_blank" aria-label="Rule {2}">{2}</a>'
    return format_html(link, rules, clause, f"{clause}, line {line}" if line else clause)


@register.filter
def change_in_tokens(change: Tokens) -> str:
    """Such as "+2 renown, +1 infamy". A token that has not changed is left out."""
    amounts = {"renown": change.renown, "infamy": change.infamy}
    return ", ".join(f"{signed(amount)} {token}" for token, amount in amounts.items() if amount)


@register.simple_tag
def version() -> str:
    return metadata.version("tiltyard")


@register.simple_tag
def shield(house: House | None) -> SafeString:
    """An NPC has no House, and bears plain black."""
    arms = (house.field, house.charge, house.ordinary) if house else ("black", "black", "fess")
    return format_html(
        '<svg class="shield field-{} charge-{}" viewBox="0 0 20 24" aria-hidden="true">'
        '<use href="#shield-{}"/></svg>',
        *arms,
    )


@register.simple_tag
def pennant(house: House | Colours) -> SafeString:
    """A banner, in the colours of its owner's House."""
    return format_html(
        '<svg class="pennant field-{} charge-{}" viewBox="0 0 16 24" aria-hidden="true">'
        '<use href="#pennant"/></svg>',
        house.field,
        house.charge,
    )


@register.simple_tag
def emblem(name: str) -> SafeString:
    """A lance for a joust, swords for a battle, or rings for an alliance. Words go beside it."""
    return format_html(
        '<svg class="emblem" viewBox="0 0 24 24" aria-hidden="true"><use href="#emblem-{}"/></svg>',
        name,
    )


@register.simple_tag
def die(face: int | str) -> SafeString:
    return format_html(
        '<svg class="die" viewBox="0 0 12 12" role="img" aria-label="face {0}">'
        '<use href="#die-{0}"/></svg>',
        face,
    )


@register.simple_tag
def cup(left: int, removed: int) -> SafeString:
    """Blank dice, since nobody has seen them, and a gap for each one won. Many, as a bar."""
    if left + removed > MAX_DICE_DRAWN:
        return format_html(
            '<progress class="gauge" max="{}" value="{}"></progress>', left + removed, left
        )
    blank = '<svg class="die {}" viewBox="0 0 12 12"><use href="#die-0"/></svg>'
    return mark_safe(blank.format("left") * left + blank.format("removed") * removed)


@register.simple_tag
def standing_row(place: Place[Any]) -> SafeString:
    """Not a template, which takes several times as long, and every phone waits on these."""
    who, tokens = place.who, place.tokens
    return format_html(
        '<tr><td>{}<th scope="row">{} {}<td>{}<td>{}<td>{}',
        place.rank,
        shield(place.house) if place.house else "",
        str(who),
        figure(tokens.renown),
        figure(tokens.infamy),
        signed(tokens.standing),
    )


@register.simple_tag
def qr(content: str) -> SafeString:
    # Left to choose, segno writes "Café" in Latin-1, and a phone looks for a network in UTF-8.
    code = segno.make(content, error="m", micro=False, encoding="utf-8")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


@register.filter
def figure(number: int) -> str:
    return str(number).replace("-", "−")


@register.filter
def up_to(last: int, first: int = 1) -> range:
    return range(first, last + 1)


@register.filter
def has(field: BoundField | str, pk: object) -> bool:
    """Whether a form's field has that among its values. A field that is not there has none."""
    value = field.value() if isinstance(field, BoundField) else None
    return str(pk) in map(str, value if isinstance(value, list) else [value])
