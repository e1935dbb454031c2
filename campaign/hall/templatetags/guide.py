from typing import Any

from django import template

from campaign.services.today import Today

register = template.Library()

# The route of each step, its name, and what to do there.
STEPS = [
    ("cast", "The cast", "Import your spreadsheet, or add Houses, players and regions by hand."),
    ("settings", "Settings", "Check the rounds, the phases’ lengths and the opening tokens."),
    ("rulings", "Rulings", "Settle what the rules leave open. The usual choices are made already."),
    ("cards", "Cards", "Print a card for each player. It signs their phone in."),
    ("doors", "Doors open", "On the day, watch the phones arrive."),
    ("desk", "The Desk", ""),
]
ONCE_SEATED = "Check the Houses, players and regions. Mend them here, or import the sheet again."


@register.inclusion_tag("hall/parts/guide.html", takes_context=True)
def guide(context: template.Context) -> dict[str, Any]:
    """Leads Control from one page of set-up to the next, until the first Dawn."""
    request, routes = context["request"], [route for route, _, _ in STEPS[:-1]]
    here = request.resolver_match.url_name
    if here not in routes or not request.visitor.is_control or Today.of(request.campaign).phase:
        return {}
    step = routes.index(here)
    is_seated = here == "cast" and request.campaign.players.exists()
    route, name, _ = STEPS[step + 1]
    return {
        "campaign": request.campaign,
        "number": step + 1,
        "steps": len(routes),
        "advice": ONCE_SEATED if is_seated else STEPS[step][2],
        "next": {"route": route, "name": name},
    }
