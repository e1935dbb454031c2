"""One row a player: what this round lets them do, and asks of them."""

from dataclasses import dataclass

from campaign.rules.banners import Custody, use
from campaign.rules.battles import NO_BANNER, Bonus, LordBonus, lord_bonus
from campaign.rules.wording import table_name
from campaign.services.battlefield.fights import Fight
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
    # Why they may join no attack: empty when they may.
    barred: str
    # Why they would give no Banner Lord bonus, even in person: empty when they would.
    no_bonus: str
    attacks: tuple[str, ...]
    summonses: tuple[str, ...]
    banners: tuple[BannerNote, ...]
    # One of these at most: where they have gone this round, or where they have stayed.
    where: str
    still_at: str

    @property
    def lacks_a_banner(self) -> bool:
        return self.no_bonus == NO_BANNER


def row(battlefield: Battlefield, seat: Seat, *, sees_secrets: bool) -> MusterRow:
    summoned = battlefield.summonses(seat)
    if sees_secrets:
        summoned = [f for f, part in battlefield.parts[seat.pk] if part.summoned and f.is_open]
    return MusterRow(
        barred=battlefield.lord(seat).barred,
        no_bonus=_bonus(battlefield, seat).denied,
        attacks=tuple(fight.order.region.name for fight in battlefield.attacks_by(seat)),
        summonses=tuple(map(_to_defend, summoned)),
        banners=tuple(
            _note(battlefield, seat, banner, sees_secrets)
            for banner in battlefield.banners_of[seat.pk]
        ),
        where=where_this_round(battlefield, seat),
        still_at=still_at(battlefield, seat),
    )


def where_this_round(battlefield: Battlefield, seat: Seat) -> str:
    """By this round's papers or joust. Empty with neither, when they stay where they were."""
    if seat.pk in battlefield.papers:
        return battlefield.cast.lands[battlefield.places[seat.pk]].region.name
    occupation = battlefield.occupied.get(seat.pk)
    return str(occupation.venue) if occupation else ""


def still_at(battlefield: Battlefield, seat: Seat) -> str:
    """Where they stay for want of papers or a joust (P1). Empty if that is not known."""
    if where_this_round(battlefield, seat) or seat.pk not in battlefield.places:
        return ""
    return battlefield.cast.lands[battlefield.places[seat.pk]].region.name


def _to_defend(fight: Fight) -> str:
    region, table = fight.order.region, table_name(fight.order.table)
    return f"{region} ({table})" if table else str(region)


def _bonus(battlefield: Battlefield, seat: Seat) -> Bonus:
    """What they give already, or else what the tally would give them at their best."""
    for fight, part in battlefield.parts[seat.pk]:
        if part.bonus.points:
            return part.bonus
        if part.in_person and not fight.is_open:
            return Bonus(denied=f"already in person at {fight}")
    usable = [
        banner.custody
        for banner in battlefield.banners_of[seat.pk]
        if banner.carrier == seat and (banner.is_free or (banner.fight and banner.fight.is_open))
    ]
    lord, ruling = battlefield.lord(seat), LordBonus(battlefield.cast.campaign.lord_bonus)
    return lord_bonus(usable, ruling, in_person=True, held=lord.held, occupied=lord.occupied)


def _note(
    battlefield: Battlefield, seat: Seat, banner: Whereabouts, sees_secrets: bool
) -> BannerNote:
    is_own = banner.owner == seat
    # What a borrower does with it, or with their round, is their secret, even from its owner.
    may_know = sees_secrets or banner.carrier == seat or not battlefield.today.keeps_secrets
    other = banner.carrier if is_own else banner.owner
    return BannerNote(
        pk=banner.banner.pk,
        name=str(banner),
        is_own=is_own,
        custody=banner.custody,
        other="" if banner.custody is Custody.KEPT else str(other),
        use=_use(battlefield, banner, may_know=may_know),
        is_stood_down=banner.is_stood_down,
        is_extra=banner.banner.region_id is None,
    )


def _use(battlefield: Battlefield, banner: Whereabouts, *, may_know: bool) -> str:
    carrier = battlefield.lord(banner.carrier)
    if banner.is_stood_down:
        return "is stood down this round"
    if may_know:
        return f"is committed to {banner.fight}" if banner.fight else use(banner.custody, carrier)
    if carrier.held or banner.custody is Custody.MINDED:
        return use(banner.custody, carrier)
    return f"may attack or defend, unless {carrier} is jousting"
