"""Marks that the Chronicle draws many times on a page."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.hall.chronicle.lines import HistoryLine
from campaign.hall.turns import turns
from campaign.views.responses import CampaignAddress

LINES_KEPT = 2048

register = template.Library()


@register.simple_tag(takes_context=True)
def history_lines(context: template.Context, lines: list[HistoryLine]) -> SafeString:
    """Readers mostly ask for the same few hundred lines, so each is drawn once and kept."""
    campaign, listed_in = CampaignAddress(context["campaign"].slug), context["chapter"].number
    printing, undo_from = bool(context.get("printing")), context.get("undo_from")
    mending, drawn = undo_from is not None, []
    if printing:
        # A day has thousands of lines, and any phone may ask for them.
        turns.give_way()
    for line in lines:
        in_reach = undo_from is not None and line.pk >= undo_from
        drawn.append(_line(line, campaign, listed_in, printing, mending, in_reach))
    return mark_safe("".join(drawn))


@lru_cache(LINES_KEPT)
def _line(
    line: HistoryLine,
    campaign: CampaignAddress,
    listed_in: int,
    printing: bool,
    mending: bool,
    in_reach: bool,
) -> str:
    context = {
        "line": line,
        "campaign": campaign,
        "listed_in": listed_in,
        "printing": printing,
        "mending": mending,
        "in_reach_of_undo": in_reach,
    }
    html = render_to_string("hall/chronicle/line.html", context)
    # Its indentation would be half of what a phone is sent.
    return "\n".join(filter(None, map(str.strip, html.splitlines())))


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
