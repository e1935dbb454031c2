"""Recording a result, and putting one right (R1 to R5).

A bout, a battle or an award only says what its outcome comes to. Everything that follows from
that is done here, in the same way for all of them.
"""

from collections.abc import Collection, Mapping

from campaign.models import THE_PAST, BannerStay, Payout, Region, Settled, Settlement, Title
from campaign.rules import titles
from campaign.rules.banners import Custody
from campaign.rules.refusal import Question, Refusal
from campaign.rules.results import VOID, Cause, Reckoning, When, difference
from campaign.rules.titles import Grant
from campaign.rules.tokens import Tokens
from campaign.services import ledger
from campaign.services.actions import Entry
from campaign.services.battlefield.state import Battlefield


def settle(
    entry: Entry,
    cause: Cause,
    reckoning: Reckoning,
    *,
    of: Settled | str = "",
    when: When | None = None,
    replaces: Settlement | None = None,
    reason: str = "",
) -> Settlement:
    """Record a result. `of` is what was played, or else a subject.

    Unless `when` says otherwise, it takes the place of the one that it replaces, or comes last.
    """
    if replaces and replaces.is_void and reckoning.state == VOID:
        raise Refusal("That is already void.", clause="R1")
    when = when or (replaces.when if replaces else last_in(entry, None))
    # Read now, while the titles of the result that it replaces still stand.
    grants = entry.cast.grants if reckoning.titles or replaces else None
    result = entry.add(
        Settlement,
        campaign=entry.campaign,
        cause=cause,
        about=_about(entry, cause, of, replaces),
        round_number=when.round_number,
        place=when.place,
        state=reckoning.state,
        side=reckoning.side,
        words=reckoning.words,
        replaces=replaces,
        reason=reason,
    )
    if isinstance(of, Settled):
        of.results.add(result)
    if result.about:
        entry.changes(result.about)
        entry.action.about = entry.action.about or result.about
    if when.round_number < entry.today.number:
        entry.subjects[THE_PAST] = None
    _pay(entry, result, reckoning)
    if grants is not None:
        _entitle(entry, result, reckoning, grants)
    return result


def void(
    entry: Entry, mistake: Settlement, sentence: str, reason: str, *, of: Settled | str = ""
) -> Settlement:
    """`sentence` says what was recorded, for the statements."""
    nothing = Reckoning(sentence, state=VOID)
    return settle(entry, Cause(mistake.cause), nothing, of=of, replaces=mistake, reason=reason)


def require_standing(entry: Entry, mistake: Settlement) -> None:
    """Of two who put one result right at once, the second must first see what the other did."""
    found = entry.campaign.settlements.filter(pk=mistake.pk).first()
    if found is None:
        raise Refusal("That result has been undone, so there is nothing to put right.")
    if (latest := found.as_it_stands()) != found:
        raise Refusal(
            f"Not recorded: {latest.action.recorded_by} got there first, with “{latest.action}” "
            "Reload the page to see how it stands."
        )


def ask_if_ended(entry: Entry) -> None:
    if entry.today.ended:
        sentence = "The campaign has ended. This changes the final standings, and perhaps who won."
        entry.ask(Question(sentence, go_ahead="Change them all the same"))


def ask_if_entered_twice(
    entry: Entry, cause: Cause, reckoning: Reckoning, round_number: int | None
) -> None:
    """Two referees can each type in the same slip of paper."""
    if round_number is None or not is_late(entry, round_number):
        return
    alike = entry.campaign.settlements.counting().filter(cause=cause, round_number=round_number)
    if any(other.paid == reckoning.payouts for other in alike.prefetch_related("payouts")):
        sentence = f"Round {round_number} already has this very {cause}. Were there two?"
        entry.ask(Question(sentence, go_ahead="Yes, enter a second"))


def is_late(entry: Entry, round_number: int | None) -> bool:
    return round_number is not None and round_number < entry.today.number


def told_late(entry: Entry, round_number: int | None, sentence: str) -> str:
    """The sentence for the history, saying so if it is of an earlier round."""
    if is_late(entry, round_number):
        return f"Entered late for round {round_number}: {sentence}"
    return sentence


def last_in(entry: Entry, round_number: int | None) -> When:
    """The place for a result that is recorded now, in that round or else in the present one."""
    if round_number is None:
        round_number = entry.today.number
    if round_number > entry.today.number:
        raise Refusal(f"Round {round_number} has not begun.", field="round")
    return When(round_number, entry.action.revision)


def _about(entry: Entry, cause: Cause, of: Settled | str, replaces: Settlement | None) -> str:
    if of:
        return of if isinstance(of, str) else of.subject
    if replaces:
        return replaces.about
    return "" if cause is Cause.SETUP else entry.action.subject


def _pay(entry: Entry, result: Settlement, reckoning: Reckoning) -> None:
    """The tokens move now, into debt if they must (R3)."""
    due = reckoning.payouts
    Payout.objects.bulk_create(
        Payout(action=entry.action, settlement=result, purse_id=purse, **vars(tokens))
        for purse, tokens in due.items()
    )
    owed: Mapping[int, Tokens] = due
    if result.replaces:
        owed = difference(due, result.replaces.paid)
        ledger.rebalance(entry, owed, _as_put_right(result, reckoning.sentence))
    elif reckoning.from_escrow:
        ledger.release(entry, reckoning.movements, reckoning.sentence)
    else:
        ledger.move_all(entry, reckoning.movements, reckoning.sentence)
    # Someone who is seated after the end is in no final standings.
    if owed and result.cause != Cause.SETUP:
        ask_if_ended(entry)


def _as_put_right(result: Settlement, sentence: str) -> str:
    if not result.reason:
        return sentence
    return f"{'Void' if result.is_void else 'Put right'} ({result.reason}): {sentence}"


def _entitle(entry: Entry, result: Settlement, reckoning: Reckoning, before: list[Grant]) -> None:
    given = [
        Grant(result.when, result.pk, Cause(result.cause), region, holder, reckoning.moves_banners)
        for region, holder in reckoning.titles.items()
    ]
    withdrawn = [grant for grant in before if grant.result_id == result.replaces_id]
    after = [*(grant for grant in before if grant not in withdrawn), *given]
    # A region that is only now being added was nobody's, and nothing earlier concerned it.
    regions = {grant.region_id for grant in (*withdrawn, *given)} & titles.holders(before).keys()
    _move_banners(entry, regions, before, after)
    Title.objects.bulk_create(
        Title(
            action=entry.action,
            settlement=result,
            region_id=grant.region_id,
            holder_id=grant.holder_id,
            moves_banner=grant.moves_banner,
        )
        for grant in given
    )
    entry.cast.forget_lands()
    was, now = titles.holders(before), titles.holders(after)
    for pk in sorted(regions):
        entry.changes(Region.subject_for(pk))
        entry.names(*filter(None, [was[pk], now[pk], reckoning.titles.get(pk)]))
        if result.cause != Cause.SETUP:
            _tell_of_land(entry, pk, reckoning.titles, was[pk], now[pk])


def _tell_of_land(
    entry: Entry, region_id: int, given: Mapping[int, int | None], was: int | None, now: int | None
) -> None:
    region, cast = entry.cast.lands[region_id].region, entry.cast
    holder = cast.seat(now)
    if given.get(region_id, now) != now:
        entry.add_sentence(
            f"{region} passed to {cast.seat(given[region_id]) or 'nobody'} then, "
            f"and a later result gives it to {holder or 'nobody'}."
        )
    elif holder and holder.retired:
        entry.add_sentence(f"{region} is held by nobody, for as long as {holder} is retired.")
    elif was != now:
        entry.add_sentence(f"{region} is now held by {holder or 'nobody'}.")


def _move_banners(
    entry: Entry, regions: Collection[int], before: list[Grant], after: list[Grant]
) -> None:
    """A banner follows the titles by itself, so this only keeps back one that is in use (R4)."""
    round_ = entry.today.round
    if round_ is None:
        return
    was, now = (titles.banner_holders(grants, round_.number) for grants in (before, after))
    moving = [pk for pk in sorted(regions) if was.get(pk) != now.get(pk)]
    if not moving:
        return
    battlefield = Battlefield(entry.cast, entry.today)
    for banner in entry.campaign.banners.filter(region__in=moving):
        found = battlefield.banners.get(banner.pk)
        entry.changes(banner)
        had_it = found.owner.pk if found else None
        entry.names(*filter(None, [had_it, now.get(banner.region_id or 0)]))
        if found and (found.fight or found.custody is not Custody.KEPT):
            entry.add(BannerStay, round=round_, banner=banner, keeper_id=found.owner.pk)
            where = f"committed to {found.fight}" if found.fight else f"with {found.carrier}"
            # This is shown uncovered, so before High Noon it quotes no order or loan (J8).
            where = "in use" if entry.today.keeps_secrets else where
            entry.tell_control(f"The {found} is {where}, so stays where it is for this round.")
        elif banner.pk in battlefield.stays:
            entry.add(BannerStay, round=round_, banner=banner, is_lifted=True)
