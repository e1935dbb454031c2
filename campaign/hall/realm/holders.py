"""Who holds each region, now or as a round ended. It holds no secret, so anyone may see it."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from campaign.hall.realm.atlas import Atlas, Spot
from campaign.hall.realm.powers import Powers
from campaign.models import Battle, House, Membership, Order, Region, Round
from campaign.rules import titles
from campaign.services.cast import Cast, Seat
from campaign.services.today import Today
from jousts.models import Notice


@dataclass(frozen=True)
class Site:
    """A region on the map, in one round."""

    atlas: Atlas
    region: Region
    holder: Seat | None
    # Who held it as the round began.
    former: Seat | None
    has_joust: bool
    has_battle: bool

    @property
    def spot(self) -> Spot:
        return self.atlas.spots[self.region.pk]

    @property
    def outline(self) -> str:
        return self.atlas.outlines[self.region.pk]

    @property
    def has_changed_hands(self) -> bool:
        return self.holder != self.former

    @property
    def is_taken(self) -> bool:
        """By another House, or by a first one, in this round."""
        return self.holder is not None and self.holder.house != _house(self.former)

    @property
    def land_classes(self) -> str:
        """Land has no charge, so that class carries the colour that it changes from."""
        now, was = _house(self.holder), _house(self.former)
        classes = f"field-{now.field}" if now else "unheld"
        if now != was:
            classes += f" turning charge-{was.field}" if was else " turning"
        return classes

    @property
    def arms_classes(self) -> str:
        house = _house(self.holder)
        return f"field-{house.field} charge-{house.charge}" if house else "unheld"

    @property
    def shield(self) -> str:
        """The address of its symbol."""
        return f"#shield-{self.holder.house.ordinary}" if self.holder else "#shield"

    @property
    def held_by(self) -> str:
        return _in_full(self.holder)

    @property
    def home(self) -> str:
        home_id = self.region.home_id
        return self.atlas.cast.houses[home_id].name if home_id else "Neutral"

    @property
    def neighbour_ids(self) -> str:
        return " ".join(map(str, sorted(self.atlas.cast.neighbours(self.region.pk))))

    @property
    def neighbour_names(self) -> str:
        neighbours = self.atlas.cast.neighbours(self.region.pk)
        return "; ".join(sorted(self.atlas.regions[pk].name for pk in neighbours))

    @property
    def marks(self) -> list[str]:
        """The emblems that go beside its shield."""
        marks = {"lance": self.has_joust, "swords": self.has_battle, "flag": self.is_taken}
        return [mark for mark, applies in marks.items() if applies]

    @property
    def news(self) -> str:
        """What those emblems say."""
        told = {
            f"A joust at {self.region}.": self.has_joust,
            f"A battle for {self.region}.": self.has_battle,
            f"{self.region} has gone to {self.held_by}.": self.is_taken,
        }
        return " ".join(sentence for sentence, applies in told.items() if applies)


@dataclass(frozen=True)
class Realm:
    """Drawn by templates/hall/map/figure.html."""

    atlas: Atlas
    # By name.
    sites: list[Site]

    @cached_property
    def in_the_news(self) -> list[Site]:
        return [site for site in self.sites if site.marks]

    @cached_property
    def changed(self) -> list[Site]:
        return [site for site in self.sites if site.has_changed_hands]

    @property
    def legend(self) -> dict[str, str]:
        """What each emblem that is on the map means."""
        used = {mark for site in self.in_the_news for mark in site.marks}
        meanings = {"lance": "joust", "swords": "battle", "flag": "taken"}
        return {mark: meaning for mark, meaning in meanings.items() if mark in used}

    @cached_property
    def powers(self) -> Powers:
        return Powers([(site.region.home_id, _house(site.holder)) for site in self.sites])

    @cached_property
    def version(self) -> str:
        """Changes when anything does, besides this round's changes of hands.

        An open screen is sent only those, and fetches the rest again when it sees another version.
        """
        atlas = self.atlas
        drawn = (
            [(site.region.pk, site.home, _in_full(site.former)) for site in self.sites],
            [(one.field, one.charge, one.ordinary) for one in atlas.cast.houses.values()],
            atlas.spots,
            atlas.homelands,
            atlas.roads,
            atlas.picture and atlas.picture.digest,
        )
        return hashlib.sha256(ascii(drawn).encode()).hexdigest()[:12]

    @cached_property
    def cache_key(self) -> tuple[object, ...]:
        """All that its land and its table are drawn from. A hall of phones shares one drawing."""
        changes = [(site.region.pk, site.held_by) for site in self.changed]
        return self.atlas.cast.campaign.slug, self.version, changes


def realm_now(atlas: Atlas, today: Today) -> Realm:
    cast = atlas.cast

    def seat(player_id: int | None) -> Seat | None:
        found = cast.seat(player_id)
        return None if found and found.retired else found

    holders = {pk: land.holder_id for pk, land in cast.lands.items()}
    # Battle orders are secret until High Noon (J8).
    targets = set() if today.keeps_secrets else _targets(today.round)
    return _realm(atlas, today.number, holders, seat, _venues(today.round), targets)


def realm_after(atlas: Atlas, round_number: int) -> Realm:
    """Round 0 is before play. A round that has not ended is as things stand."""
    cast = atlas.cast
    rounds = {round_.number: round_ for round_ in cast.campaign.rounds.all()}
    if round_number + 1 not in rounds:
        return realm_now(atlas, Today.of(cast.campaign))
    round_, next_dawn = rounds.get(round_number), rounds[round_number + 1].action_id
    seats = _seats_before(cast, next_dawn)

    def seat(player_id: int | None) -> Seat | None:
        return seats[player_id] if player_id in seats else cast.seat(player_id)

    holders = titles.holders_after(cast.grants, round_number)
    return _realm(atlas, round_number, holders, seat, _venues(round_), _targets(round_))


def _realm(
    atlas: Atlas,
    number: int,
    holders: Mapping[int, int | None],
    seat: Callable[[int | None], Seat | None],
    venues: set[int],
    targets: set[int],
) -> Realm:
    formers = titles.holders_after(atlas.cast.grants, number - 1)
    sites = [
        Site(
            atlas,
            atlas.regions[pk],
            holder=seat(holders[pk]),
            former=seat(formers.get(pk, holders[pk])),
            has_joust=pk in venues,
            has_battle=pk in targets,
        )
        for pk in atlas.cast.lands
        if pk in holders and pk in atlas.regions
    ]
    return Realm(atlas, sites)


def _house(seat: Seat | None) -> House | None:
    return seat.house if seat else None


def _in_full(seat: Seat | None) -> str:
    return f"{seat.name} of {seat.house}" if seat else "nobody"


def _seats_before(cast: Cast, action_id: int) -> dict[int, Seat]:
    """Each in the House that they were in then."""
    moves = Membership.objects.filter(player__campaign=cast.campaign, action__lt=action_id)
    return {
        player: replace(cast.seats[player], house=cast.houses[house])
        for player, house in moves.values_list("player", "house")
    }


def _venues(round_: Round | None) -> set[int]:
    if round_ is None:
        return set()
    notices = Notice.objects.filter(joust__announcement__round=round_, joust__cancellation=None)
    # An amendment is a later notice for the same joust.
    return set(dict(notices.values_list("joust", "venue")).values())


def _targets(round_: Round | None) -> set[int]:
    orders = Order.objects.filter(battle__in=Battle.objects.filter(round=round_).standing())
    # An amendment is a later order for the same battle.
    return set(dict(orders.values_list("battle", "region")).values())
