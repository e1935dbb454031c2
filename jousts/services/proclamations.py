"""What a joust's notice says, and whom it invites."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.models import Alliance, House, Player, Region
from campaign.rules.refusal import Refusal
from campaign.rules.wording import listed, table_line
from campaign.services.cast import Cast, Seat
from jousts.models import Notice
from jousts.rules.bout import Format


@dataclass(frozen=True)
class Terms:
    house: House
    venue: Region
    hosts: Sequence[Player]
    everyone: bool = False
    houses: Sequence[House] = ()
    alliances: Sequence[Alliance] = ()
    players: Sequence[Player] = ()
    format: str = Format.CUPS
    table: str = ""
    words: str = ""

    @classmethod
    def of(cls, notice: Notice) -> "Terms":
        return cls(
            notice.house,
            notice.venue,
            list(notice.hosts.all()),
            notice.everyone,
            *notice.invited,
            notice.format,
            notice.table,
            notice.words,
        )

    def check(self) -> None:
        if not self.hosts:
            raise Refusal("A joust needs at least one host.", clause="J4", field="hosts")
        if not (self.everyone or self.houses or self.alliances or self.players):
            raise Refusal("Invite somebody, or everyone.", clause="J3", field="everyone")

    def invites(self, seat: Seat) -> bool:
        return (
            self.everyone
            or seat.house in self.houses
            or seat.alliance in self.alliances
            or any(player.pk == seat.pk for player in self.players)
        )

    def invited(self, cast: Cast) -> str:
        if self.everyone:
            return "everyone"
        return listed([*self.houses, *self.alliances, *(cast.seats[p.pk] for p in self.players)])

    def hosted_by(self, cast: Cast) -> str:
        return listed(cast.seats[host.pk].name for host in self.hosts)

    def particulars(self, cast: Cast) -> dict[str, str]:
        """By heading, for telling whoever proposed it what Control changed."""
        return {
            "House": str(self.house),
            "Venue": str(self.venue),
            "Hosts": self.hosted_by(cast),
            "Invited": self.invited(cast),
            "Format": str(self.format),
            "Table": self.table,
            "Words": self.words,
        }

    def details(self, cast: Cast) -> list[str]:
        lines = [f"Hosts: {self.hosted_by(cast)}.", f"Invited: {self.invited(cast)}."]
        if self.format == Format.TILT:
            lines.append("Its bouts are tilts.")
        return [*lines, *filter(None, [self.table and f"{table_line(self.table)}.", self.words])]
