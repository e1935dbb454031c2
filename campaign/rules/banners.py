"""What may be done with a banner (B2 to B6). The services and the muster both ask."""

from collections.abc import Iterator
from enum import StrEnum

from campaign.rules.lords import Lord
from campaign.rules.refusal import Objection


class Custody(StrEnum):
    """How a banner comes to be with whoever has it, which decides what it may do."""

    KEPT = "kept"
    LENT = "lent"
    MINDED = "minded"


def against_entrusting(
    owner: Lord, receiver: Lord, custody: Custody, *, are_allied: bool
) -> Iterator[Objection]:
    if not owner.occupied:
        sentence = f"Only a jouster parts with banners, and {owner} is not at a joust."
        yield Objection(sentence, clause="B3", about="jouster")
    if custody is Custody.LENT and not are_allied:
        sentence = f"{receiver} is not allied with {owner}, so can only mind banners, to defend."
        yield Objection(sentence, clause="B3", about=receiver.subject)


def against_committing(
    banner: str, subject: str, custody: Custody, carrier: Lord, *, to_attack: bool
) -> Iterator[Objection]:
    """Besides whatever keeps its carrier out of the battle."""
    yield from carrier.if_held("commit banners")
    if to_attack and custody is Custody.MINDED:
        sentence = f"{carrier} is only minding the {banner}, so may only defend with it."
        yield Objection(sentence, clause="B4", about=subject)


def may_commit(custody: Custody, carrier: Lord, *, to_attack: bool) -> bool:
    return not any(against_committing("banner", "", custody, carrier, to_attack=to_attack))


def use(custody: Custody, carrier: Lord) -> str:
    """What a banner that is free may be committed to, with no overruling."""
    if not may_commit(custody, carrier, to_attack=False):
        return f"cannot be committed while {carrier} is held"
    if may_commit(custody, carrier, to_attack=True) and (
        carrier.is_attacking or carrier.may_attack
    ):
        return "may attack or defend"
    return "may only defend"
