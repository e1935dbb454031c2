"""Showing a page of the manual in the app."""

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt


def as_html(markdown: str) -> SafeString:
    html: str = MarkdownIt(options_update={"html": False}).enable("table").render(markdown)
    # A wide table scrolls on a phone, and must then be within the keyboard's reach.
    html = html.replace("<table>", '<div class="scrolls" tabindex="0"><table>')
    return mark_safe(html.replace("</table>", "</table></div>"))
