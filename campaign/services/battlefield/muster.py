"""One row a player: what this round lets them do, and asks of them."""

from dataclasses import dataclass, replace

from campaign.rules.banners import Custody, use
from campaign.rules.battles import Army
from campaign.rules.heraldry import Colours
from campaign.rules.lords import Lord
from campaign.rules.wording import listed, table_name
from campaign.services.battlefield.fights import Fight, Fighter
from campaign.services.battlefield.state import Battlefield, Whereabouts
from campaign.services.cast import Seat


@dataclass(frozen=True)
class BannerNote:
    pk: int
    name: str
    # Its owner's, whose colours it has.
    house: Colours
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

    @property
    def whereabouts(self) -> str:
        """Who has it, and what it can do."""
        if self.custody is Custody.KEPT:
            return f"It {self.use}."
        if self.custody is Custody.LENT:
            who = f"Lent to {self.other}" if self.is_own else f"Borrowed from {self.other}"
        else:
            who = f"In the care of {self.other}" if self.is_own else f"Minded for {self.other}"
        return f"{who}. It {self.use}."


@dataclass(frozen=True)
class MusterRow:
    """Its wording suits both Control's screen and the player's own."""

    # Why they may join no attack: empty when they may.
    barred: str
    # Why the tally gives them no Banner Lord bonus. In no battle, why it would not even in person.
    no_bonus: str
    # The battle whose tally gives them the bonus, if one does.
    bonus_in: str
    # That battle has had its verdict.
    is_bonus_given: bool
    # Their own side of each battle that they are still to fight, which is all that they see (B13).
    sides: tuple[str, ...]
    attacks: tuple[str, ...]
    summonses: tuple[str, ...]
    banners: tuple[BannerNote, ...]
    # One of these at most: where they have gone this round, or where they have stayed.
    where: str
    still_at: str

    @property
    def place(self) -> str:
        if self.where:
            return f"At {self.where}"
        return f"Still at {self.still_at}" if self.still_at else "No papers"

    @property
    def attacking(self) -> str:
        attacks = f"In the attack on {listed(self.attacks)}" if self.attacks else ""
        if not self.barred:
            return attacks or "May attack"
        if attacks:
            return f"{attacks}, and can join no other: {self.barred}"
        return f"Cannot attack: {self.barred}"

    @property
    def defending(self) -> str:
        return f"Must defend {listed(self.summonses)}" if self.summonses else ""

    @property
    def bonus(self) -> str:
        if self.no_bonus:
            why = "" if self.no_bonus in self.barred else f": {self.no_bonus}"
            return f"No Banner Lord bonus{why}"
        if self.bonus_in:
            verb = "Gave" if self.is_bonus_given else "Gives"
            return f"{verb} the Banner Lord bonus in {self.bonus_in}"
        return "Banner Lord bonus if there in person"


def row(battlefield: Battlefield, seat: Seat, *, sees_secrets: bool) -> MusterRow:
    summoned = battlefield.summonses(seat)
    if sees_secrets:
        summoned = [f for f, part in battlefield.parts[seat.pk] if part.summoned and f.is_open]
    lord, parts = _lord(battlefield, seat), battlefield.parts[seat.pk]
    if battlefield.today.keeps_secrets and not sees_secrets:
        parts = [(fight, part) for fight, part in parts if part.army is Army.ATTACK]
    bonus_in = next((fight for fight, part in parts if part.bonus.points), None)
    return MusterRow(
        barred=lord.barred,
        no_bonus="" if bonus_in else _why_no_bonus(battlefield, seat, lord, parts),
        bonus_in=str(bonus_in or ""),
        is_bonus_given=bonus_in is not None and not bonus_in.is_open,
        sides=tuple(
            f"Your side in {fight}: {fight.sides[part.army]}."
            for fight, part in parts
            if fight.is_open
        ),
        attacks=tuple(one.order.region.name for one in battlefield.attacks_by(seat) if one.is_open),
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


def owes_papers(battlefield: Battlefield, seat: Seat) -> bool:
    """A jouster's place is settled, and a held player does not travel (P3, P4)."""
    return not (seat.held or where_this_round(battlefield, seat))


def still_at(battlefield: Battlefield, seat: Seat) -> str:
    """Where they stay for want of papers or a joust (P1). Empty if that is not known."""
    if where_this_round(battlefield, seat) or seat.pk not in battlefield.places:
        return ""
    return battlefield.cast.lands[battlefield.places[seat.pk]].region.name


def _to_defend(fight: Fight) -> str:
    region, table = fight.order.region, table_name(fight.order.table)
    return f"{region} ({table})" if table else str(region)


def is_away_from_their_joust(battlefield: Battlefield, seat: Seat) -> bool:
    """Control has overruled P3, so their papers and not their joust say where they are."""
    occupation = battlefield.occupied.get(seat.pk)
    if occupation is None or seat.pk not in battlefield.papers:
        return False
    return battlefield.places[seat.pk] != occupation.venue.pk


def _lord(battlefield: Battlefield, seat: Seat) -> Lord:
    lord = battlefield.lord(seat)
    is_away = is_away_from_their_joust(battlefield, seat)
    return replace(lord, occupied="counted as a jouster") if is_away else lord


def _why_no_bonus(
    battlefield: Battlefield, seat: Seat, lord: Lord, parts: list[tuple[Fight, Fighter]]
) -> str:
    """These are worded to suit both Control's screen and the player's own."""
    if lord.barred:
        return lord.barred
    if parts:
        # The battle where they come nearest to giving it.
        fight, part = max(parts, key=lambda one: (_has_own_banner(one[1]), one[0].is_open))
        return _why_not_in(battlefield, fight, part)
    in_hand = battlefield.free_banners(seat)
    return "" if any(one.custody is Custody.KEPT for one in in_hand) else "no own banner to bring"


def _why_not_in(battlefield: Battlefield, fight: Fight, part: Fighter) -> str:
    if not _has_own_banner(part):
        is_still_to_join = part.is_holder and battlefield.today.keeps_secrets
        return f"no own banner in {fight}{' before High Noon' if is_still_to_join else ''}"
    if not fight.is_open:
        return f"{'none was given in' if part.in_person else 'not in person at'} {fight}"
    if part.presence.is_controls_word:
        return f"not in person at {fight}, by Control’s word"
    is_attacking = part.army is Army.ATTACK
    needed = fight.order.base if is_attacking else fight.order.region
    if needed is None:
        return f"the attack on {fight.order.region} names no base"
    place = battlefield.places.get(part.seat.pk)
    if place == needed.pk:
        return "in person at another battle"
    where = f"the base, {needed}" if is_attacking else str(needed)
    return f"not at {where}" if place else f"not known to be at {where}"


def _has_own_banner(part: Fighter) -> bool:
    return any(row.custody == Custody.KEPT for row in part.banners)


def _note(
    battlefield: Battlefield, seat: Seat, banner: Whereabouts, sees_secrets: bool
) -> BannerNote:
    is_own = banner.owner == seat
    # What a borrower does with it, or with their round, is their secret, even from its owner.
    may_know = sees_secrets or banner.carrier == seat or battlefield.is_known_to_the_hall(banner)
    other = banner.carrier if is_own else banner.owner
    return BannerNote(
        pk=banner.banner.pk,
        name=str(banner),
        house=Colours(banner.owner.house.field, banner.owner.house.charge),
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
    if carrier.held or banner.custody is Custody.MINDED or not battlefield.today.keeps_secrets:
        return use(banner.custody, replace(carrier, is_attacking=False))
    return f"may attack or defend, unless {carrier} is jousting"
