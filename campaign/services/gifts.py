"""Tokens that one player gives another (L4)."""

from dataclasses import dataclass

from campaign.models import Player, Settlement
from campaign.rules import gifts
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.rules.results import Cause, Movement, Reckoning
from campaign.rules.tokens import Tokens, require_some
from campaign.services import ledger, settlements
from campaign.services.actions import Entry, action
from campaign.services.cast import Cast, Seat


@dataclass(frozen=True)
class Gift:
    giver: Seat
    receiver: Seat
    tokens: Tokens
    words: str = ""

    def __str__(self) -> str:
        return self.told(self.giver, self.receiver)

    def told(self, giver: object, receiver: object) -> str:
        return f"{giver} gave {self.tokens} to {receiver}{self.saying or '.'}"

    @property
    def saying(self) -> str:
        return f": “{self.words}”" if self.words else ""

    @property
    def player_ids(self) -> list[int]:
        return [self.giver.pk, self.receiver.pk]


@action(Kind.GIFT)
def give(
    entry: Entry,
    giver: Player,
    receiver: Player,
    tokens: Tokens,
    words: str = "",
    round_number: int | None = None,
) -> None:
    if not entry.by.is_control:
        if not entry.campaign.gifts_by_phone:
            raise Refusal("Gifts by phone are switched off. See Control.", clause="L4")
        if entry.today.ended:
            raise Refusal("The campaign has ended.", clause="C3")
    gift = Gift(entry.seat(giver), entry.seat(receiver), tokens, words)
    reckoning = _reckoning(gift)
    if not settlements.is_late(entry, round_number):
        _check_that_it_may_be_given(entry, gift)
    settlements.ask_if_entered_twice(entry, Cause.GIFT, reckoning, round_number)
    settlements.settle(entry, Cause.GIFT, reckoning, when=settlements.last_in(entry, round_number))
    entry.log_private(settlements.told_late(entry, round_number, str(gift)), to=gift.player_ids)


@action(Kind.CORRECTION)
def put_right(entry: Entry, mistake: Settlement, right: Gift | None, reason: str) -> None:
    """With no gift, it is made void."""
    settlements.require_standing(entry, mistake)
    wrong = as_recorded(mistake, entry.cast)
    if right is None:
        settlements.void(entry, mistake, _reckoning(wrong).sentence, reason)
        entry.log_private(f"Made void ({reason}): {wrong}", to=wrong.player_ids)
        return
    settlements.settle(entry, Cause.GIFT, _reckoning(right), replaces=mistake, reason=reason)
    entry.log_private(f"Put right ({reason}): {right}", to=[*wrong.player_ids, *right.player_ids])


def as_recorded(result: Settlement, cast: Cast) -> Gift:
    recorded = result.before_any_void()
    paid = recorded.paid
    giver, receiver = sorted(paid, key=lambda purse: paid[purse].count)
    seats = [cast.seats[cast.purse_owners[purse]] for purse in (giver, receiver)]
    return Gift(seats[0], seats[1], paid[receiver], recorded.words)


def _reckoning(gift: Gift) -> Reckoning:
    if gift.giver == gift.receiver:
        raise Refusal("A gift goes to somebody else.", clause="L4", field="receiver")
    require_some(gift.tokens)
    return Reckoning(
        f"Gift from {gift.giver} to {gift.receiver}{gift.saying}",
        movements=[Movement(gift.giver.purse_id, gift.receiver.purse_id, gift.tokens)],
        words=gift.words,
    )


def _check_that_it_may_be_given(entry: Entry, gift: Gift) -> None:
    giver, receiver = gift.giver, gift.receiver
    ledger.require(entry, giver.purse_id, giver, gift.tokens, "L5")
    given = entry.campaign.settlements.counting().filter(
        cause=Cause.GIFT, payouts__purse=giver.purse_id, payouts__infamy__lt=0
    )
    last = given.order_by("round_number", "place").last()
    got_last = last is not None and receiver.purse_id in last.paid
    entry.add_objections(
        *gifts.objections(gift.tokens, str(giver), str(receiver), got_last=got_last)
    )
