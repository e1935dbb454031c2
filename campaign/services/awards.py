"""Tokens that move outside a bout: Control's awards and counts, and players' gifts."""

from collections.abc import Sequence

from campaign.models import Action, Alliance, Gift, House, Player
from campaign.rules import gifts
from campaign.rules.kinds import GIVING, Kind
from campaign.rules.refusal import Question, Refusal
from campaign.rules.tokens import Tokens
from campaign.rules.wording import listed
from campaign.services import ledger
from campaign.services.actions import Entry, action

Owner = Player | House | Alliance


@action(Kind.AWARD)
def award(entry: Entry, owners: Sequence[Owner], tokens: Tokens, reason: str) -> None:
    _require_something(tokens)
    _ask_if_ended(entry)
    names = _names(entry, owners)
    for purse in names:
        ledger.adjust(entry, purse, tokens, reason)
    sentence = f"Control awarded {tokens} to {listed(names.values())}: {reason}"
    entry.log_private(sentence, to=_player_ids(owners))


@action(Kind.AWARD)
def remove(entry: Entry, owners: Sequence[Owner], tokens: Tokens, reason: str) -> None:
    _require_something(tokens)
    _ask_if_ended(entry)
    names = _names(entry, owners)
    for purse, name in names.items():
        ledger.require(entry, purse, name, tokens, "L5")
        ledger.adjust(entry, purse, -tokens, reason)
    sentence = f"Control removed {tokens} from {listed(names.values())}: {reason}"
    entry.log_private(sentence, to=_player_ids(owners))


@action(Kind.AWARD)
def count(entry: Entry, owner: Owner, renown: int | None, infamy: int | None, reason: str) -> None:
    """Set a purse to the tokens counted in it. What is in escrow is not in the purse."""
    if renown is None and infamy is None:
        raise Refusal("Enter the renown counted, the infamy, or both.", field="renown")
    _ask_if_ended(entry)
    name = _names(entry, [owner])[owner.purse_id]
    held = ledger.balance(entry, owner.purse_id)
    counted = held.recounted(renown, infamy)
    difference = counted - held
    if not difference:
        raise Refusal(f"The ledger already agrees: {name} has {counted}.", clause="L3")
    ledger.adjust(entry, owner.purse_id, difference, reason)
    entry.log_private(
        f"Control counted {counted} in the purse of {name} "
        f"({difference.renown:+} renown, {difference.infamy:+} infamy): {reason}",
        to=_player_ids([owner]),
    )


@action(Kind.GIFT)
def give(entry: Entry, giver: Player, receiver: Player, gift: Tokens, words: str = "") -> None:
    if not entry.by.is_control:
        if not entry.campaign.gifts_by_phone:
            raise Refusal("Gifts by phone are switched off. See Control.", clause="L4")
        if entry.today.ended:
            raise Refusal("The campaign has ended.", clause="C3")
    if giver == receiver:
        raise Refusal("A gift goes to somebody else.", clause="L4", field="receiver")
    _require_something(gift)
    _ask_if_ended(entry)
    source, target = entry.seats([giver, receiver])
    ledger.require(entry, source.purse_id, source, gift, "L5")
    last = _last_infamy_from(entry, giver)
    got_last = last is not None and last.receiver_id == receiver.pk
    entry.add_objections(*gifts.objections(gift, str(source), str(target), got_last=got_last))

    entry.add(
        Gift, giver=giver, receiver=receiver, renown=gift.renown, infamy=gift.infamy, words=words
    )
    saying = f": “{words}”" if words else ""
    reason = f"Gift from {source} to {target}{saying}"
    ledger.move(entry, source.purse_id, target.purse_id, gift, reason)
    sentence = f"{source} gave {gift} to {target}{saying or '.'}"
    entry.log_private(sentence, to=[giver.pk, receiver.pk])


@action(Kind.TOKEN_CORRECTION)
def take_back(entry: Entry, mistake: Action) -> None:
    """For an award or a gift found wrong too late to undo."""
    actions = entry.campaign.actions
    if not actions.standing().filter(pk=mistake.pk, kind__in=GIVING).exists():
        raise Refusal("That is not an award or a gift, or it has been undone.", clause="L3")
    if actions.corrections().filter(about=mistake.subject).exists():
        raise Refusal("That has already been taken back.", clause="L3")
    _ask_if_ended(entry)
    ledger.reverse(entry, mistake, "Taken back")
    entry.is_about(mistake)
    witnesses = mistake.witnesses.values_list("pk", flat=True)
    entry.log_private(f"Taken back: {mistake.sentence}", to=witnesses)


def _last_infamy_from(entry: Entry, giver: Player) -> Gift | None:
    takings = entry.campaign.actions.standing().filter(kind=Kind.TOKEN_CORRECTION)
    taken_back = [taking.about_id for taking in takings]
    return Gift.objects.filter(giver=giver, infamy__gt=0).exclude(action__in=taken_back).last()


def _require_something(tokens: Tokens) -> None:
    if not tokens or tokens.losses:
        raise Refusal("Enter some renown, some infamy, or both.", field="renown")


def _ask_if_ended(entry: Entry) -> None:
    if entry.today.ended:
        sentence = "The campaign has ended. This changes the final standings, and perhaps who won."
        entry.ask(Question(sentence, go_ahead="Change them all the same"))


def _names(entry: Entry, owners: Sequence[Owner]) -> dict[int, object]:
    """What to call each owner, by purse."""
    if not owners:
        raise Refusal("Tick at least one player, House or alliance.")
    seats = entry.seats(owner for owner in owners if isinstance(owner, Player))
    names: dict[int, object] = {owner.purse_id: owner for owner in owners}
    return names | {seat.purse_id: seat for seat in seats}


def _player_ids(owners: Sequence[Owner]) -> list[int]:
    return [owner.pk for owner in owners if isinstance(owner, Player)]
