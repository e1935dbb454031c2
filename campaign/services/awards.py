"""Tokens that Control gives or takes, outside any bout, battle or duel (L3)."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.models import Alliance, House, Player, Settlement
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.rules.results import Cause, Reckoning
from campaign.rules.tokens import Tokens, require_some
from campaign.rules.wording import listed
from campaign.services import ledger, settlements
from campaign.services.actions import Entry, action
from campaign.services.cast import Cast

Owner = Player | House | Alliance


@dataclass(frozen=True)
class Award:
    purse_ids: Sequence[int]
    # To each. A figure below nothing takes tokens away.
    tokens: Tokens
    # Control's reason.
    words: str

    def told(self, who: str) -> str:
        gains, losses = self.tokens.gains, self.tokens.losses
        if not losses:
            return f"Control awarded {gains} to {who}: {self.words}"
        if not gains:
            return f"Control removed {losses} from {who}: {self.words}"
        return f"Control awarded {gains} to {who}, and removed {losses}: {self.words}"


@action(Kind.AWARD)
def award(
    entry: Entry,
    owners: Sequence[Owner],
    tokens: Tokens,
    reason: str,
    round_number: int | None = None,
) -> None:
    require_some(tokens)
    _record(entry, Award(_purses(entry, owners), tokens, reason), round_number)


@action(Kind.AWARD)
def remove(
    entry: Entry,
    owners: Sequence[Owner],
    tokens: Tokens,
    reason: str,
    round_number: int | None = None,
) -> None:
    require_some(tokens)
    purse_ids = _purses(entry, owners)
    if not settlements.is_late(entry, round_number):
        for pk in purse_ids:
            ledger.require(entry, pk, entry.cast.owners[pk], tokens, "L5")
    _record(entry, Award(purse_ids, -tokens, reason), round_number)


@action(Kind.AWARD)
def count(
    entry: Entry,
    owner: Owner,
    renown: int | None,
    infamy: int | None,
    reason: str,
    round_number: int | None = None,
) -> None:
    """Set a purse to the tokens counted in it now. What is in escrow is not in the purse.

    The difference counts in the round given, which is when it is thought to have arisen.
    """
    if renown is None and infamy is None:
        raise Refusal("Enter the renown counted, the infamy, or both.", field="renown")
    [pk] = _purses(entry, [owner])
    name, held = entry.cast.owners[pk], ledger.balance(entry, pk)
    counted = held.recounted(renown, infamy)
    change = counted - held
    if not change:
        raise Refusal(f"The ledger already agrees: {name} has {counted}.", clause="L3")
    sentence = (
        f"Control counted {counted} in the purse of {name} "
        f"({change.renown:+} renown, {change.infamy:+} infamy): {reason}"
    )
    _record(entry, Award([pk], change, reason), round_number, sentence)


@action(Kind.CORRECTION)
def put_right(entry: Entry, mistake: Settlement, right: Award | None, reason: str) -> None:
    """With no award, it is made void."""
    settlements.require_standing(entry, mistake)
    wrong = as_recorded(mistake, entry.cast)
    if right is None:
        settlements.void(entry, mistake, wrong.words, reason)
        sentence = f"Made void ({reason}): {told(wrong, entry.cast)}"
    else:
        reckoning = _reckoning(entry, right)
        settlements.settle(entry, Cause.AWARD, reckoning, replaces=mistake, reason=reason)
        sentence = f"Put right ({reason}): {told(right, entry.cast)}"
    concerned = [*wrong.purse_ids, *(right.purse_ids if right else ())]
    entry.log_private(sentence, to=entry.cast.players_with(concerned))


def as_recorded(result: Settlement, cast: Cast) -> Award:
    recorded = result.before_any_void()
    paid = {pk: tokens for pk, tokens in recorded.paid.items() if pk in cast.owners}
    return Award(list(paid), next(iter(paid.values()), Tokens()), recorded.words)


def told(given: Award, cast: Cast) -> str:
    return given.told(listed(cast.owners[pk] for pk in given.purse_ids))


def _record(entry: Entry, given: Award, round_number: int | None, sentence: str = "") -> None:
    reckoning = _reckoning(entry, given)
    settlements.ask_if_entered_twice(entry, Cause.AWARD, reckoning, round_number)
    settlements.settle(entry, Cause.AWARD, reckoning, when=settlements.last_in(entry, round_number))
    entry.log_private(
        settlements.told_late(entry, round_number, sentence or told(given, entry.cast)),
        to=entry.cast.players_with(given.purse_ids),
    )


def _reckoning(entry: Entry, given: Award) -> Reckoning:
    changes = dict.fromkeys(given.purse_ids, given.tokens)
    movements = ledger.against_the_bank(entry.campaign, changes)
    return Reckoning(given.words, movements=movements, words=given.words)


def _purses(entry: Entry, owners: Sequence[Owner]) -> list[int]:
    """No player among the owners may be retired."""
    if not owners:
        raise Refusal("Tick at least one player, House or alliance.")
    entry.seats(owner for owner in owners if isinstance(owner, Player))
    return list(dict.fromkeys(owner.purse_id for owner in owners))
