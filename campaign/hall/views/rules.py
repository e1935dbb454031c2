from django.http import HttpResponse

from campaign.hall.views.rulebook import rulebook
from campaign.models import Campaign
from campaign.rules.phases import TimeOfDay
from campaign.rules.wording import counted
from campaign.views.access import Visit, act_as, for_anyone
from campaign.views.responses import page
from jousts.display.how_to_joust import explained
from jousts.models import Rulings


@for_anyone
def rules(request: Visit) -> HttpResponse:
    """Without a campaign, as from a quick tilt, nothing is filled in."""
    settled = _settled(request.campaign) if hasattr(request, "campaign") else {}
    return page(request, "hall/rules.html", frame=_frame(request), book=rulebook(), settled=settled)


@for_anyone
def how_to_joust(request: Visit) -> HttpResponse:
    """In a rider's frame first, since Control may be trying a rider's phone."""
    frame = "phone.html" if request.visitor.player else _frame(request)
    return page(request, "hall/how_to_joust.html", frame=frame, **explained(request.campaign))


def _frame(request: Visit) -> str:
    if request.visitor.role:
        # That frame has the clock's buttons.
        act_as(request, request.account)
        return "control.html"
    return "phone.html" if request.visitor.player else "base.html"


def _settled(campaign: Campaign) -> dict[str, str]:
    """This campaign's settings and rulings, by the clause that leaves each open."""
    rulings = Rulings.of(campaign)
    phases = (
        f"{time.label} {campaign.length_of(time).total_seconds() / 60:.0f}" for time in TimeOfDay
    )
    return {
        "C3": f"{counted(campaign.planned_rounds, 'round')}. In minutes: {', '.join(phases)}",
        "L1": (
            f"a player starts with {campaign.opening_renown} renown "
            f"and {campaign.opening_infamy} infamy"
        ),
        "L4": f"gifts by phone are {'on' if campaign.gifts_by_phone else 'off'}",
        "B8": f"the bonus is {campaign.get_lord_bonus_display()}",
        "W10": f"staked infamy {rulings.get_staked_infamy_display()}",
        "K1": f"each cup gets {rulings.get_cup_dice_display()}, up to {rulings.most_dice}",
        "K5": (
            f"a claim scores {rulings.get_scoring_display()}. "
            f"After a tie, {rulings.get_ties_display()}"
        ),
        "K7": f"the forecast allows {counted(campaign.seconds_per_pass, 'second')} a pass",
        "T6": f"base damage is Strength plus {rulings.get_damage_rank_display()}",
        "T9": f"a tilt has {counted(rulings.passes, 'regular pass', 'regular passes')}",
    }
