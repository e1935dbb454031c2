from django.http import HttpResponse

from campaign.hall.views.rulebook import rulebook
from campaign.models import Campaign
from campaign.rules.phases import TimeOfDay
from campaign.rules.wording import counted
from campaign.views.access import Visit, for_anyone
from campaign.views.responses import page
from jousts.models import Rulings


@for_anyone
def rules(request: Visit) -> HttpResponse:
    """Without a campaign, as from a quick tilt, nothing is filled in."""
    campaign, visitor = getattr(request, "campaign", None), request.visitor
    frame = "base.html"
    if campaign and visitor.account:
        frame = "control.html"
    elif visitor.player:
        frame = "hall/ledger/phone.html"
    settled = _settled(campaign) if campaign else {}
    return page(request, "hall/rules.html", frame=frame, book=rulebook(), settled=settled)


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
        "K1": f"each cup gets {rulings.get_cup_dice_display()}",
        "K5": f"a claim scores {rulings.get_scoring_display()}",
        "K7": f"the forecast allows {counted(campaign.seconds_per_pass, 'second')} a pass",
        "T6": f"base damage is Strength plus {rulings.get_damage_rank_display()}",
        "T9": f"a tilt has {counted(rulings.passes, 'regular pass', 'regular passes')}",
    }
