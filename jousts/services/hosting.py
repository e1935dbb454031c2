"""Drafting, announcing, amending and cancelling a joust."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from campaign.models import Player
from campaign.rules.dispatches import Sort
from campaign.rules.kinds import Kind
from campaign.rules.phases import TimeOfDay
from campaign.rules.refusal import Objection, Refusal
from campaign.rules.wording import listed
from campaign.services import dispatches, occupations
from campaign.services.actions import Entry, action
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Cast
from campaign.services.dispatches import Proposal
from jousts.models import Announcement, Cancellation, Joust, Notice, PlayerSheet
from jousts.rules.bout import Format, State
from jousts.services.proclamations import Terms
from jousts.services.round_jousts import RoundJousts

MAX_NAMED = 6

# What each jouster is doing, and where.
Doings = dict[int, tuple[str, int]]


@action(Kind.JOUST)
def draft(
    entry: Entry, terms: Terms, joust: Joust | None = None, proposal: Proposal | None = None
) -> None:
    """A draft binds nobody, so only its own sense is checked."""
    dispatches.take_up(entry, proposal, Sort.JOUST)
    _post(entry, _new_or_draft(entry, joust), terms)
    entry.log_private(
        f"{terms.house} drafted a joust at {terms.venue}.", cover="A draft was saved."
    )


@action(Kind.JOUST)
def announce(
    entry: Entry, terms: Terms, joust: Joust | None = None, proposal: Proposal | None = None
) -> None:
    dispatches.take_up(entry, proposal, Sort.JOUST)
    phase = entry.today.playing()
    joust = _new_or_draft(entry, joust)
    if entry.today.time_of_day is not TimeOfDay.DAWN:
        entry.add_objections(
            Objection("A joust is announced at Dawn, and Dawn is over.", clause="J1", about="dawn")
        )
    _check_venue(entry, terms)
    with seating(entry, joust):
        _post(entry, joust, terms)
        entry.add(Announcement, joust=joust, round=phase.round)
    _tell_of_missing_sheets(entry, terms)
    entry.log(f"{terms.house} proclaims a joust at {terms.venue}.", terms.details(entry.cast))


@action(Kind.JOUST)
def amend(entry: Entry, joust: Joust, terms: Terms) -> None:
    joust = of_this_round(entry, joust)
    entry.refuse_if_stale(joust)
    was = Terms.of(joust.notice)
    if (terms.house, terms.venue) != (was.house, was.venue):
        _check_venue(entry, terms)
    with seating(entry, joust):
        _post(entry, joust, terms, was)
    _tell_of_missing_sheets(entry, terms)
    entry.log(f"{terms.house} amends its joust at {terms.venue}.", terms.details(entry.cast))


@action(Kind.JOUST)
def cancel(entry: Entry, joust: Joust) -> None:
    joust = _reread(joust)
    entry.is_about(joust)
    if joust.is_draft:
        entry.add(Cancellation, joust=joust)
        entry.log_private(f"The draft of {joust} was dropped.", cover="A draft was dropped.")
        return
    of_this_round(entry, joust)
    if any(bout.state is not State.VOID for bout in joust.bouts.outline()):
        raise Refusal(
            "A joust that has had a bout cannot be cancelled. Void its bouts first.", clause="J6"
        )
    with seating(entry, joust):
        entry.add(Cancellation, joust=joust)
    entry.log(f"{joust.notice.house} cancels {joust}.")


def of_this_round(entry: Entry, joust: Joust, already_read: Iterable[Joust] = ()) -> Joust:
    """The joust as it stands inside this transaction, if it is still on."""
    joust = next((one for one in already_read if one == joust), None) or _reread(joust)
    if joust.is_draft:
        raise Refusal("That joust has not been announced.", clause="J1")
    if joust.announcement.round != entry.today.playing().round:
        raise Refusal(f"That joust was in round {joust.announcement.round.number}, and is over.")
    entry.reads(joust)
    return joust


@contextmanager
def seating(entry: Entry, joust: Joust) -> Iterator[None]:
    """Whatever the block does to a joust, reseat its jousters."""
    round_jousts = RoundJousts(entry.today.round)
    before = _doings(next((j for j in round_jousts.jousts if j == joust), None))
    yield
    _reseat(entry, round_jousts, before, Joust.objects.whole().get(pk=joust.pk))


@contextmanager
def replying(entry: Entry, joust: Joust, round_jousts: RoundJousts) -> Iterator[None]:
    """As `seating`, for a block that only adds replies. A whole hall may reply at once."""
    before = _doings(joust)
    yield
    _reseat(entry, round_jousts, before, joust.with_replies_unread())


def _reseat(entry: Entry, round_jousts: RoundJousts, before: Doings, joust: Joust) -> None:
    """Check whom a change to the joust brings or sends away, and occupy or free them."""
    after = _doings(joust)
    moved = {pk for pk, _ in before.items() ^ after.items()}
    battlefield = Battlefield(entry.cast, entry.today)
    for seat in entry.cast.only(moved).values():
        if seat.pk not in after:
            if seat.pk in round_jousts.ridden:
                raise Refusal(f"{seat} has ridden, so stays at the joust.", clause="J5")
            occupations.free(entry, battlefield, seat)
            continue
        if (elsewhere := round_jousts.joust_of.get(seat.pk, joust)) != joust:
            raise Refusal(
                f"{seat} is already at {elsewhere}, and a player is at one joust a round.",
                clause="J5",
            )
        occupations.occupy(entry, battlefield, seat, after[seat.pk][0], joust.notice.venue)


def _doings(joust: Joust | None) -> Doings:
    if joust is None:
        return {}
    hosts, venue = joust.host_ids, joust.notice.venue_id
    return {
        pk: ("hosting the joust" if pk in hosts else "jousting", venue) for pk in joust.jouster_ids
    }


def _reread(joust: Joust) -> Joust:
    found = Joust.objects.whole().filter(pk=joust.pk).first()
    if found is None or found.is_cancelled:
        raise Refusal("That joust has been called off.")
    return found


def _new_or_draft(entry: Entry, joust: Joust | None) -> Joust:
    if joust is None:
        return entry.add(Joust, campaign=entry.campaign)
    if not _reread(joust).is_draft:
        raise Refusal("That joust has already been announced. Amend it instead.", clause="J4")
    entry.refuse_if_stale(joust)
    return joust


def _post(entry: Entry, joust: Joust, terms: Terms, was: Terms | None = None) -> None:
    terms.check()
    # A host who has since changed House need not be turned out to amend something else.
    kept = was.hosts if was and was.house == terms.house else ()
    for seat in entry.seats(host for host in terms.hosts if host not in kept):
        if seat.house != terms.house:
            raise Refusal(f"{seat} is not in {terms.house}.", clause="J4", field="hosts")
    notice = entry.add(
        Notice,
        joust=joust,
        house=terms.house,
        venue=terms.venue,
        format=terms.format,
        table=terms.table,
        words=terms.words,
        everyone=terms.everyone,
    )
    for names in ("hosts", "houses", "alliances", "players"):
        getattr(notice, names).add(*getattr(terms, names))
    entry.is_about(joust)


def _check_venue(entry: Entry, terms: Terms) -> None:
    entry.reads(terms.venue)
    if holder_id := entry.cast.lands[terms.venue.pk].holder_id:
        entry.reads(Player.subject_for(holder_id))
    entry.add_objections(*against_venue(entry.cast, terms))


def missing_sheets(cast: Cast, terms: Terms) -> str:
    """A sentence, if it is a tilt and some who may come to it could not yet ride (T1)."""
    if terms.format != Format.TILT:
        return ""
    sheets = PlayerSheet.objects.filter(player__campaign=cast.campaign)
    written, hosts = set(sheets.values_list("player", flat=True)), {one.pk for one in terms.hosts}
    may_come = [seat for seat in cast.playing if seat.pk in hosts or terms.invites(seat)]
    lacking = [seat for seat in may_come if seat.pk not in written]
    if not lacking:
        return ""
    who = listed(lacking) if len(lacking) <= MAX_NAMED else f"{len(lacking)} who may come"
    return f"A tilt needs a sheet for each rider, and there is none for {who}. See Riders’ sheets."


def _tell_of_missing_sheets(entry: Entry, terms: Terms) -> None:
    if sentence := missing_sheets(entry.cast, terms):
        entry.tell_control(sentence)


def against_venue(cast: Cast, terms: Terms) -> Iterator[Objection]:
    house, venue = terms.house, terms.venue
    if venue.home_id != house.pk:
        what = "not" if venue.home_id else "neutral land, and not"
        yield Objection(
            f"{venue} is {what} a home region of {house}.", clause="J2", about=f"home:{venue.pk}"
        )
    holder = cast.seat(cast.lands[venue.pk].holder_id)
    if holder is None or holder.house != house:
        yield Objection(
            f"{venue} is held by {holder or 'nobody'}, not by a player of {house}.",
            clause="J2",
            about=f"held:{venue.pk}",
        )
