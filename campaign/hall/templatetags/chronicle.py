"""Marks that the Chronicle draws many times on a page."""

from collections.abc import Iterable
from html import escape

from django import template
from django.template.loader import get_template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.hall.chronicle.lines import HistoryLine
from campaign.hall.turns import turns

register = template.Library()


@register.simple_tag(takes_context=True)
def history_lines(context: template.Context, lines: list[HistoryLine]) -> SafeString:
    layout, undo_from = get_template("hall/chronicle/line.html"), context.get("undo_from")
    shared = {
        "campaign": context["campaign"],
        "listed_in": context["chapter"].number,
        "printing": context.get("printing"),
        "mending": undo_from is not None,
    }
    html = ""
    for line in lines:
        # A day has thousands of lines, and any phone may ask to print them.
        turns.give_way()
        in_reach = undo_from is not None and line.pk >= undo_from
        html += layout.render(shared | {"line": line, "in_reach_of_undo": in_reach})
    # Its indentation would be half of what a phone is sent.
    return mark_safe("\n".join(filter(None, map(str.strip, html.splitlines()))))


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
