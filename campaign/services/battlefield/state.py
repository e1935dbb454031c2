"""This round's field: its battles, and where every banner is."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from campaign.models import (
    Banner,
    BannerStay,
    Battle,
    Campaign,
    Loan,
    Occupation,
    Papers,
    Region,
    StandDown,
)
from campaign.models.rounds import Occupied
from campaign.rules import titles
from campaign.rules.banners import Custody
from campaign.rules.battles import Army
from campaign.rules.lords import Lord
from campaign.services.battlefield.fights import Fight, Fighter, RoundFights, closed
from campaign.services.battlefield.places import places
from campaign.services.cast import Cast, Seat
from campaign.services.today import Today


@dataclass(frozen=True)
class Whereabouts:
    banner: Banner
    owner: Seat
    carrier: Seat
    custody: Custody
    is_stood_down: bool
    fight: Fight | None

    def __str__(self) -> str:
        return str(self.banner)

    @property
    def is_free(self) -> bool:
        return not (self.is_stood_down or self.fight)


class Battlefield:
    def __init__(self, cast: Cast, today: Today) -> None:
        self.cast = cast
        self.today = today

    @classmethod
    def of(cls, campaign: Campaign) -> "Battlefield":
        return cls(Cast(campaign), Today.of(campaign))

    @cached_property
    def occupied(self) -> dict[int, Occupied]:
        return Occupation.objects.current(self.today.round)

    @cached_property
    def fights(self) -> dict[int, Fight]:
        battles = list(Battle.objects.filter(round=self.today.round).standing().whole())
        if not battles:
            return {}
        return RoundFights(battles, self.cast, self.occupied, self.places, self.papers).read()

    @cached_property
    def places(self) -> dict[int, int]:
        return places(self.cast)

    @cached_property
    def papers(self) -> set[int]:
        """The players who have papers in for this round."""
        handed_in = Papers.objects.standing().filter(round=self.today.round)
        return set(handed_in.values_list("player", flat=True))

    @property
    def hides_a_side(self) -> bool:
        """Whether some banner may be committed where the hall cannot see it (J8, B13)."""
        unrevealed = (not fight.battle.is_revealed for fight in self.fights.values())
        return self.today.keeps_secrets or any(unrevealed)

    def is_known_to_the_hall(self, banner: Whereabouts) -> bool:
        """Whether anyone may be told where it is committed, or that it is not."""
        if self.today.keeps_secrets:
            return False
        return banner.fight.battle.is_revealed if banner.fight else not self.hides_a_side

    def fight_of(self, battle: Battle) -> Fight:
        """Of any round. It must have been loaded `whole()`, and be open or have a verdict."""
        return self.fights.get(battle.pk) or closed(battle, self.cast)

    @cached_property
    def parts(self) -> dict[int, list[tuple[Fight, Fighter]]]:
        """The battles that each player is in."""
        parts = defaultdict(list)
        for fight in self.fights.values():
            for pk, fighter in fight.fighters.items():
                parts[pk].append((fight, fighter))
        return parts

    @cached_property
    def banners(self) -> dict[int, Whereabouts]:
        """Every banner that has an owner."""
        return self._locate(self.cast.campaign.banners.all())

    @cached_property
    def entrusted(self) -> list[Whereabouts]:
        """Those lent or in care, without the cost of locating the rest."""
        loaned = Loan.objects.filter(round=self.today.round).values("banner")
        found = self._locate(self.cast.campaign.banners.filter(pk__in=loaned)).values()
        return [banner for banner in found if banner.custody is not Custody.KEPT]

    @cached_property
    def banners_of(self) -> dict[int, list[Whereabouts]]:
        """The banners that each player owns or carries."""
        concerned = defaultdict(list)
        for banner in self.banners.values():
            for pk in {banner.owner.pk, banner.carrier.pk}:
                concerned[pk].append(banner)
        return concerned

    @cached_property
    def stays(self) -> dict[int, int | None]:
        """By banner, who keeps it for this round whatever becomes of its region (R4)."""
        latest = {row.banner_id: row for row in BannerStay.objects.filter(round=self.today.round)}
        return {pk: row.keeper_id for pk, row in latest.items() if not row.is_lifted}

    def attacks_by(self, seat: Seat) -> list[Fight]:
        return [fight for fight, part in self.parts[seat.pk] if part.army is Army.ATTACK]

    def summonses(self, seat: Seat) -> list[Fight]:
        """None before High Noon, when a defender must not learn of the order."""
        if self.today.keeps_secrets:
            return []
        return [fight for fight, part in self.parts[seat.pk] if part.summoned and fight.is_open]

    def lord(self, seat: Seat) -> Lord:
        occupation = self.occupied.get(seat.pk)
        return Lord(
            str(seat),
            seat.subject,
            held=seat.held,
            occupied=occupation.reason if occupation else "",
            is_attacking=any(fight.is_open for fight in self.attacks_by(seat)),
        )

    def banner_of(self, region: Region) -> Whereabouts | None:
        found = self._locate(self.cast.campaign.banners.filter(region=region))
        return next(iter(found.values()), None)

    def free_banners(self, seat: Seat) -> list[Whereabouts]:
        """Those that they have in hand, and could commit."""
        return [b for b in self.banners_of[seat.pk] if b.carrier == seat and b.is_free]

    def _locate(self, banners: QuerySet[Banner]) -> dict[int, Whereabouts]:
        round_, seats = self.today.round, self.cast.seats
        down = dict(StandDown.objects.filter(round=round_).values_list("banner", "is_down"))
        fighting = {
            row.banner_id: (fight, row)
            for fight in self.fights.values()
            for row in fight.battle.committed
        }
        holders = titles.banner_holders(self.cast.grants, self.today.number)
        loans, found = self._loans(), {}
        for banner in banners.filter(withdrawal=None).select_related("region"):
            owner = carrier = self._owner(banner, holders)
            fight, custody = None, Custody.KEPT
            if banner.pk in fighting:
                fight, row = fighting[banner.pk]
                owner, carrier, custody = row.owner_id, row.carrier_id, Custody(row.custody)
            elif (loan := loans.get(banner.pk)) and loan.lender_id == owner:
                carrier, custody = loan.carrier_id, Custody(loan.custody)
            if owner and carrier and not seats[owner].retired:
                found[banner.pk] = Whereabouts(
                    banner, seats[owner], seats[carrier], custody, down.get(banner.pk, False), fight
                )
        return found

    def _owner(self, banner: Banner, holders: titles.Holders) -> int | None:
        if banner.region is None:
            return banner.granted_to_id
        if banner.region.retired:
            return None
        return self.stays.get(banner.pk, holders.get(banner.region.pk))

    def _loans(self) -> dict[int, Loan]:
        """A loan lapses when its lender stops being a jouster (B5)."""
        round_ = self.today.round
        freed = dict(
            Occupation.objects.filter(round=round_, venue=None).values_list("player", "action")
        )
        latest = {loan.banner_id: loan for loan in Loan.objects.filter(round=round_)}
        return {pk: n for pk, n in latest.items() if n.action_id > freed.get(n.lender_id, 0)}
