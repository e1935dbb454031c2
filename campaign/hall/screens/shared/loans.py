from typing import Any

from campaign.forms.battles import LoanForm
from campaign.services.battlefield import muster
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Seat


def loans(battlefield: Battlefield, seat: Seat, *, sees_secrets: bool) -> dict[str, Any]:
    """What hall/shared/loans.html needs, for Control or for the lender's own phone."""
    form = LoanForm(battlefield.cast.campaign, auto_id="loan_%s")
    form.cast = battlefield.cast
    form.offer_allies_first(seat.pk)
    own = [one for one in battlefield.banners_of[seat.pk] if one.owner == seat]
    # Whether a borrower has committed one is their secret, until the battle is revealed (B13).
    recallable = [
        one
        for one in own
        if one.carrier != seat
        and not (one.fight and (sees_secrets or battlefield.is_known_to_the_hall(one)))
    ]
    return {
        "seat": seat,
        "is_jousting": battlefield.today.in_play and seat.pk in battlefield.occupied,
        "lendable": [one.banner for one in own if one.carrier == seat and one.is_free],
        "recallable": recallable,
        "row": muster.row(battlefield, seat, sees_secrets=sees_secrets),
        "loan_form": form,
    }
