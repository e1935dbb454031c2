"""Finding whose card a code is on.

A code is short and never lapses, and a guess is tried against every card at once. So a hosted
server allows only so many wrong ones from all the world together. When those are spent it asks for
the name on the card too. A guess then tries only the cards with that name, and each name has an
allowance of its own. docs/reference.md works out the odds.
"""

import hashlib
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from campaign.models import Player, Renaming, WrongCodes
from campaign.rules.names import folded
from campaign.rules.refusal import Refusal

WRONG_WITH_NO_NAME = 400
WRONG_FOR_A_NAME = 20
ONE_FORGIVEN_EVERY = timedelta(days=2)


def owner(code: str, name: str = "") -> Player:
    player = _guess(code, name) if settings.HOSTED else _find(code, name)
    if player is None:
        what = "that code and name" if name else "that code"
        raise Refusal(f"No player has {what}. Check your card, or see Control.")
    return player


def need_a_name() -> bool:
    wrong = WrongCodes.objects.filter(pk=_digest("")).first() if settings.HOSTED else None
    return wrong is not None and _is_spent(wrong, WRONG_WITH_NO_NAME)


@transaction.atomic
def _guess(code: str, name: str) -> Player | None:
    """Counted in the database, so that neither a restart nor a second process allows more."""
    now = timezone.now()
    locked = WrongCodes.objects.select_for_update()
    wrong, _ = locked.get_or_create(pk=_digest(name), defaults={"forgiven_at": now})
    if _is_spent(wrong, WRONG_FOR_A_NAME if name else WRONG_WITH_NO_NAME):
        raise Refusal(
            "Too many wrong codes have been tried. "
            "Scan your card’s QR code, or ask Control for your link."
        )
    if (player := _find(code, name)) is None:
        wrong.forgiven_at = max(wrong.forgiven_at, now) + ONE_FORGIVEN_EVERY
        wrong.save()
        # Others' rows that are locked are left, so that two guesses never wait for each other.
        forgiven = WrongCodes.objects.select_for_update(skip_locked=True).filter(
            forgiven_at__lt=now
        )
        WrongCodes.objects.filter(pk__in=forgiven).delete()
    return player


def _is_spent(wrong: WrongCodes, allowed: int) -> bool:
    return wrong.forgiven_at - timezone.now() > (allowed - 1) * ONE_FORGIVEN_EVERY


def _find(typed: str, name: str) -> Player | None:
    code = "".join(filter(str.isalnum, typed)).upper()
    player = Player.objects.filter(code=code, retired=False).first()
    return player if player and (not name or folded(name) in _names_of(player)) else None


def _names_of(player: Player) -> set[str]:
    """The card may have been printed before a renaming."""
    names = [player.name]
    for renaming in Renaming.objects.filter(action__campaign=player.campaign_id).reverse():
        if renaming.new == names[-1]:
            names.append(renaming.old)
    return set(map(folded, names))


def _digest(name: str) -> str:
    return hashlib.sha256(folded(name).encode()).hexdigest()
