"""One row a player: what this round lets them do, and asks of them."""

from dataclasses import dataclass

from campaign.rules.banners import Custody
from campaign.rules.wording import table_name
from campaign.services.battlefield.state import Battlefield, Whereabouts
from campaign.services.cast import Seat


@dataclass(frozen=True)
class BannerNote:
    pk: int
    name: str
    is_own: bool
    custody: Custody
    # The other party to a loan.
    other: str
    use: str
    is_stood_down: bool
    is_extra: bool

    @property
    def is_away(self) -> bool:
        return self.is_own and self.custody is not Custody.KEPT


@dataclass(frozen=True)
class MusterRow:
    # Why they may neither attack nor give the bonus: empty when they may.
    barred: str
    attacks: tuple[str, ...]
    summonses: tuple[str, ...]
    banners: tuple[BannerNote, ...]


def row(battlefield: Battlefield, seat: Seat, *, sees_secrets: bool) -> MusterRow:
    occupation = battlefield.occupied.get(seat.pk)
    barred = [seat.held and f"held ({seat.held})", occupation.reason if occupation else ""]
    summoned = battlefield.summonses(seat)
    if sees_secrets:
        summoned = [f for f, part in battlefield.parts[seat.pk] if part.summoned and f.is_open]
    return MusterRow(
        " and ".join(filter(None, barred)),
        tuple(fight.order.region.name for fight in battlefield.attacks_by(seat)),
        tuple(
            f"{f.order.region}{f.order.table and f' ({table_name(f.order.table)})'}"
            for f in summoned
        ),
        tuple(
            _note(battlefield, seat, banner, sees_secrets)
            for banner in battlefield.banners_of[seat.pk]
        ),
    )


def _note(
    battlefield: Battlefield, seat: Seat, banner: Whereabouts, sees_secrets: bool
) -> BannerNote:
    is_own = banner.owner == seat
    is_kept = banner.custody is Custody.KEPT
    # Where a borrower has committed it is the borrower's secret, even from its owner.
    may_know = sees_secrets or banner.carrier == seat or not battlefield.today.keeps_secrets
    if banner.is_stood_down:
        use = "is stood down this round"
    elif banner.fight and may_know:
        use = f"is committed to {banner.fight}"
    elif banner.custody.may_attack and not (
        banner.carrier == seat and seat.pk in battlefield.occupied
    ):
        use = "may attack or defend"
    else:
        use = "may only defend"
    other = "" if is_kept else str(banner.carrier if is_own else banner.owner)
    return BannerNote(
        banner.banner.pk,
        str(banner),
        is_own,
        banner.custody,
        other,
        use,
        banner.is_stood_down,
        is_extra=banner.banner.region_id is None,
    )
