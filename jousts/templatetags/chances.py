from django import template

register = template.Library()

SHADES = 10


@register.filter
def percent(chance: float) -> str:
    """Rounding never makes a long shot look impossible, nor a favourite certain."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{chance:.1%}"


@register.filter
def shade(chance: float) -> int:
    return round(chance * SHADES)
