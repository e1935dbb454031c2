"""What is exported, whatever the file's format."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from campaign.hall.chronicle import events, past
from campaign.hall.chronicle.events.contests import DuelEvent
from campaign.hall.chronicle.query import HistoryQuery
from campaign.models import Action, Battle, Dispatch, LedgerLine
from campaign.rules import subjects
from campaign.rules.battles import Army
from campaign.rules.dispatches import Sort
from campaign.rules.results import Cause
from campaign.rules.tokens import Tokens
from campaign.services.battlefield.fights import Fight
from campaign.services.battlefield.spoils import awarded, objectives_told
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Cast
from campaign.services.ledger import bank
from campaign.services.today import Today
from jousts.models import Bout, Notice
from jousts.rules.sides import Side
from jousts.services import summaries

Cell = str | int | datetime | None

# Excel's, counted in UTF-16.
MAX_CELL_LENGTH = 32_767
CUT = "… [Too long for a cell. The Chronicle has the rest.]"


@dataclass(frozen=True)
class Table:
    name: str
    headings: list[str]
    rows: list[list[Cell]]

    @classmethod
    def of(cls, name: str, headings: str, rows: Iterator[list[Cell]]) -> "Table":
        return cls(name, headings.split(", "), [[_fitted(cell) for cell in row] for row in rows])


STAMP = "Phase, Time, Recorded by"


def everything(cast: Cast, *, with_notes: bool = False) -> list[Table]:
    """Notes are for Control alone (C6)."""
    sheets = [standings, ledger, bouts, battles, history, regions, duels]
    return [sheet(cast) for sheet in ([*sheets, notes] if with_notes else sheets)]


def standings(cast: Cast) -> Table:
    def rows() -> Iterator[list[Cell]]:
        now = past.standings_after(cast, Today.of(cast.campaign).number)
        for player in now.players:
            seat = player.who
            bodies = [seat.house.name, seat.alliance.name if seat.alliance else None]
            yield ["Player", player.rank, seat.name, *bodies, *_worth(player.tokens)]
        for kind, places in (("House", now.houses), ("Alliance", now.alliances)):
            for place in places:
                yield [kind, place.rank, place.who.name, None, None, *_worth(place.tokens)]

    headings = "Kind, Rank, Name, House, Alliance, Renown, Infamy, Standing"
    return Table.of("Standings", headings, rows())


def ledger(cast: Cast) -> Table:
    def rows() -> Iterator[list[Cell]]:
        purses = _purse_names(cast)
        counts_in = dict(cast.campaign.settlements.values_list("action", "round_number"))
        lines = LedgerLine.objects.filter(source__campaign=cast.campaign).select_related("action")
        for line in lines.iterator():
            yield [
                line.action.revision,
                line.action.round_number,
                *_stamp(line.action),
                purses[line.source_id],
                purses[line.target_id],
                line.renown,
                line.infamy,
                line.reason,
                line.source_renown,
                line.source_infamy,
                line.target_renown,
                line.target_infamy,
                counts_in.get(line.action_id, line.action.round_number),
            ]

    headings = (
        f"Action, Round, {STAMP}, From, To, Renown, Infamy, Reason, "
        "From: renown after, From: infamy after, To: renown after, To: infamy after, "
        "Counts in round"
    )
    return Table.of("Ledger", headings, rows())


def bouts(cast: Cast) -> Table:
    def rows() -> Iterator[list[Cell]]:
        found = Bout.objects.filter(round__campaign=cast.campaign)
        # An amendment is a later notice for the same joust.
        notices = Notice.objects.filter(joust__campaign=cast.campaign)
        venues = dict(notices.values_list("joust", "venue__name"))
        for bout in found.order_by("round__number", "pk").whole():
            names = summaries.rider_names(bout, cast)
            yield [
                bout.pk,
                bout.round.number,
                bout.format,
                *names,
                str(bout.state),
                None if bout.victor is None else names[bout.victor],
                summaries.passes_ridden(bout),
                *(cell for side in Side for cell in _stake(bout, side)),
                bout.words,
                bout.number,
                bout.joust_id,
                venues.get(bout.joust_id or 0),
            ]

    headings = (
        "Bout, Round, Format, Challenger, Challenged, State, Victor, Passes, "
        "Challenger's renown, Challenger's infamy, Challenger's land, "
        "Challenged's renown, Challenged's infamy, Challenged's land, Terms, Number, "
        "Joust, Venue"
    )
    return Table.of("Bouts", headings, rows())


def battles(cast: Cast) -> Table:
    def rows() -> Iterator[list[Cell]]:
        battlefield = Battlefield(cast, Today.of(cast.campaign))
        for battle in Battle.objects.filter(round__campaign=cast.campaign).standing().whole():
            fight = battlefield.fight_of(battle)
            row: list[Cell] = [battle.pk, battle.round.number]
            row += [fight.order.region.name, fight.order.house.name]
            row.append(None if fight.victor is None else fight.victor.label)
            for army in Army:
                camp = fight.sides[army]
                names = "; ".join(str(fighter.seat) for fighter in camp.fighters)
                row += [names, len(camp.banners), camp.points]
            yield [*row, battle.number, *_spoils(fight, cast)]

    headings = (
        "Battle, Round, Region, Attacking House, Victor, Attackers, Attacking banners, "
        "Attack points, Defenders, Defending banners, Defence points, Number, "
        "Holder afterwards, Renown, Objectives"
    )
    return Table.of("Battles", headings, rows())


def duels(cast: Cast) -> Table:
    """Those that were fought or refused."""

    def rows() -> Iterator[list[Cell]]:
        for duel in events.read(cast, Q(cause=Cause.DUEL)):
            if isinstance(duel, DuelEvent) and duel.is_news:
                report = duel.report
                yield [
                    duel.result.about_id,
                    duel.result.round_number,
                    *map(str, duel.riders),
                    str(report.state),
                    str(duel.victor),
                    report.tokens.renown,
                    "The loser" if report.loser_pays else "The bank",
                    report.tokens.infamy,
                ]

    headings = (
        "Duel, Round, Caller, Called, State, Winner, "
        "Renown to the winner, Renown from, Infamy to the loser"
    )
    return Table.of("Duels", headings, rows())


def notes(cast: Cast) -> Table:
    def rows() -> Iterator[list[Cell]]:
        for note in Dispatch.objects.filter(round__campaign=cast.campaign, sort=Sort.NOTE).whole():
            sender = cast.seats[note.sender_id]
            yield [
                note.round.number,
                sender.name,
                sender.house.name,
                note.content["words"],
                "\n".join(note.answers),
                note.response.kept_for if note.response else None,
                note.outcome,
            ]

    return Table.of("Notes", "Round, From, House, Note, Answer, Kept for round, Outcome", rows())


def regions(cast: Cast) -> Table:
    def rows() -> Iterator[list[Cell]]:
        for land in cast.lands.values():
            seat = cast.seat(land.holder_id)
            holder = [seat.name, seat.house.name] if seat else [None, None]
            home = cast.houses[land.region.home_id].name if land.region.home_id else None
            borders = sorted(cast.lands[pk].region.name for pk in cast.neighbours(land.region.pk))
            yield [land.region.name, *holder, home, "; ".join(borders) or None]

    return Table.of("Regions", "Region, Holder, House, Home, Borders", rows())


def history(cast: Cast) -> Table:
    def rows() -> Iterator[list[Cell]]:
        refs = HistoryQuery(cast.campaign, Today.of(cast.campaign).number).refs()
        listed_in = {ref.pk: ref.round_number for ref in refs}
        replacing = cast.campaign.settlements.exclude(replaces=None).exclude(cause=Cause.PRIZE)
        put_right_by = dict(replacing.values_list("replaces__action", "action__revision"))
        for action in cast.campaign.actions.select_related("undone_by").defer("entered"):
            yield [
                action.revision,
                listed_in[action.pk],
                action.round_number,
                *_stamp(action),
                action.kind,
                # An action's id is not the number that this sheet knows it by.
                "" if Action.is_subject(action.about) else subjects.in_words(action.about),
                action.sentence,
                "\n".join([*action.details, *action.asides]),
                "\n".join("{clause} ({reason}): {refusal}".format(**o) for o in action.overrulings),
                "public" if action.public else "private",
                action.undone_by.revision if action.is_undone else None,
                put_right_by.get(action.pk),
            ]

    headings = (
        f"Action, Round, Recorded in round, {STAMP}, Kind, About, What happened, Details, "
        "Overruled, Audience, Undone by action, Put right by action"
    )
    return Table.of("History", headings, rows())


def _fitted(cell: Cell) -> Cell:
    """Says where it is cut, which neither openpyxl nor Excel would."""
    if not isinstance(cell, str):
        return cell
    units = cell.encode("utf-16-le", "surrogatepass")
    if len(units) <= 2 * MAX_CELL_LENGTH:
        return cell
    return units[: 2 * (MAX_CELL_LENGTH - len(CUT))].decode("utf-16-le", "ignore") + CUT


def _stamp(action: Action) -> list[Cell]:
    """In the hall's own time, since a spreadsheet knows no time zones."""
    at = timezone.make_naive(action.at).replace(microsecond=0)
    return [action.get_time_of_day_display(), at, action.recorded_by]


def _worth(tokens: Tokens) -> list[Cell]:
    return [tokens.renown, tokens.infamy, tokens.standing]


def _spoils(fight: Fight, cast: Cast) -> list[Cell]:
    if (result := fight.battle.result) is None:
        return [None, None, None]
    spoils = awarded(fight, result, cast)
    holder = cast.seat(spoils.holder_id)
    earned = (f"{cast.seats[pk]} {renown}" for pk, renown in spoils.renown.items())
    objectives = "\n".join(objectives_told(fight.order, result))
    return [str(holder) if holder else None, "; ".join(sorted(earned)), objectives]


def _stake(bout: Bout, side: Side) -> list[Cell]:
    if bout.staked is None:
        return [None, None, None]
    stake = bout.staked[side]
    return [stake.renown, stake.infamy, stake.region.name if stake.region else None]


def _purse_names(cast: Cast) -> dict[int, str]:
    names = {seat.purse_id: str(seat) for seat in cast.seats.values()}
    names |= {house.purse_id: f"{house} (House)" for house in cast.houses.values()}
    names |= {one.purse_id: f"{one} (alliance)" for one in cast.alliances.values()}
    purses = list(cast.campaign.purses.values_list("pk", "escrow_for"))
    names[bank(cast.campaign)] = "The bank"
    names |= {pk: "(deleted)" for pk, owner in purses if owner is None and pk not in names}
    return names | {pk: f"{names[owner]} (escrow)" for pk, owner in purses if owner}
