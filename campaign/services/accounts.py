import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaign.models import Account, Invitation, Role
from campaign.rules.refusal import Refusal

LINK_LIFETIME = timedelta(hours=24)


def invite(by: Account | None, role: Role = Role.CONTROL) -> str:
    """The token for a one-time link. Each from the console ends the one before it."""
    if by is None:
        Invitation.objects.filter(invited_by=None).delete()
    token = secrets.token_urlsafe(24)
    expires = timezone.now() + LINK_LIFETIME
    Invitation.objects.create(digest=_digest(token), role=role, invited_by=by, expires=expires)
    return token


def invitation(token: str) -> Invitation | None:
    return Invitation.objects.filter(digest=_digest(token), expires__gt=timezone.now()).first()


@transaction.atomic
def accept(link: Invitation, name: str, password: str) -> Account:
    spent, _ = Invitation.objects.filter(pk=link.pk).delete()
    if not spent:
        raise Refusal("Someone has just used this link. Ask for another.")
    name = Account.normalize_username(name)
    account = Account.objects.named(name)
    if account is None:
        account = Account(name=name)
        account.set_unusable_password()
    elif not link.from_console:
        raise Refusal(f"There is already an account called {account}.", field="name")
    if password:
        account.set_password(password)
    account.role = link.role
    account.is_active = True
    account.save()
    return account


@transaction.atomic
def dismiss(account: Account, by: Account) -> None:
    if account == by:
        raise Refusal("You cannot close your own account. Ask another Control.")
    account.is_active = False
    # This changes the session hash, so its logins stay ended if the account is reopened.
    account.set_unusable_password()
    account.save()
    Invitation.objects.filter(invited_by=account).delete()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
