"""Marks that the Chronicle draws many times on a page."""

from collections.abc import Iterable
from html import escape

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag
def options(choices: Iterable[tuple[object, object]], chosen: object) -> SafeString:
    return mark_safe(
        "".join(
            f'<option value="{escape(str(value))}"{" selected" * (value == chosen)}>'
            f"{escape(str(label))}</option>"
            for value, label in choices
        )
    )


@register.simple_tag
def shift(change: int) -> SafeString:
    """A rise or a fall in standing."""
    way, arrow = ("up", "▲") if change > 0 else ("down", "▼")
    return format_html(
        '<span class="shift {0}" role="img" aria-label="{0} {1}">{2}{1}</span>',
        way,
        abs(change),
        arrow,
    )
