"""Land that Control gives to someone, outside any bout or battle (C2)."""

from dataclasses import dataclass

from campaign.models import Player, Region, Settlement
from campaign.rules import titles
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Question, Refusal
from campaign.rules.results import Cause, Reckoning
from campaign.services import settlements
from campaign.services.actions import Entry, action


@dataclass(frozen=True)
class Cession:
    region: Region
    holder: Player | None
    # Control's reason, which the hall is told.
    words: str
    with_banner: bool = False


@action(Kind.LAND)
def hand_over(entry: Entry, cession: Cession, round_number: int | None = None) -> None:
    seat = entry.seat(cession.holder) if cession.holder else None
    when, reckoning = settlements.last_in(entry, round_number), _reckoning(cession)
    if titles.holders_before(entry.cast.grants, when).get(cession.region.pk) == (seat and seat.pk):
        already = f"{cession.region} is already held by {seat or 'nobody'}"
        if not settlements.is_late(entry, round_number):
            raise Refusal(f"{already}.", field="holder")
        # The result that gave it to them may be waiting to be put right.
        entry.ask(Question(f"By the record, {already} then.", go_ahead="Record it all the same"))
    settlements.settle(entry, Cause.HAND_OVER, reckoning, when=when)
    entry.log(settlements.told_late(entry, round_number, reckoning.sentence))


@action(Kind.CORRECTION)
def put_right(entry: Entry, mistake: Settlement, cession: Cession | None, reason: str) -> None:
    """With no cession, it is made void."""
    settlements.require_standing(entry, mistake)
    if cession is None:
        sentence = _reckoning(as_recorded(mistake)).sentence
        settlements.void(entry, mistake, sentence, reason)
        entry.log(f"Made void ({reason}): {sentence}")
        return
    reckoning = _reckoning(cession)
    settlements.settle(entry, Cause.HAND_OVER, reckoning, replaces=mistake, reason=reason)
    entry.log(f"Put right ({reason}): {reckoning.sentence}")


def as_recorded(result: Settlement) -> Cession:
    recorded = result.before_any_void()
    title = recorded.titles.get()
    return Cession(title.region, title.holder, recorded.words, title.moves_banner)


def _reckoning(cession: Cession) -> Reckoning:
    why = f" ({cession.words})" if cession.words else ""
    return Reckoning(
        f"Control handed over {cession.region}{why}.",
        titles={cession.region.pk: cession.holder.pk if cession.holder else None},
        moves_banners=cession.with_banner,
        words=cession.words,
    )
