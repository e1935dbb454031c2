"""Each takes the names of files in static/css or static/js, which are served joined as one."""

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_block_tag
def stylesheet(content: str) -> SafeString:
    return format_html('<link rel="stylesheet" href="{}">', _address(content, "css"))


@register.simple_block_tag
def script(content: str) -> SafeString:
    return format_html('<script type="module" src="{}"></script>', _address(content, "js"))


def _address(names: str, kind: str) -> str:
    return f"{settings.STATIC_URL}joined/{','.join(names.split())}.{kind}"
