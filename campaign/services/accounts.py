"""Control's and organisers' accounts, and the one-time links that lead into them."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaign.models import Account, Invitation, Role
from campaign.rules.refusal import Refusal

LINK_LIFETIME = timedelta(hours=24)


def invite(by: Account | None, role: Role = Role.CONTROL) -> str:
    """The token for a one-time link. Each from the console ends the one before it."""
    if by is None:
        Invitation.objects.filter(invited_by=None).delete()
    return _issue(Invitation(role=role, invited_by=by))


@transaction.atomic
def invite_back(account: Account, by: Account) -> str:
    """A link into that account, in place of any earlier one. It reopens one that is closed."""
    _change(account, is_active=True)
    Invitation.objects.filter(account=account).delete()
    return _issue(Invitation(account=account, invited_by=by))


def unused() -> QuerySet[Invitation]:
    found = Invitation.objects.filter(expires__gt=timezone.now())
    found = found.annotate(made=F("expires") - LINK_LIFETIME)
    return found.select_related("account", "invited_by").order_by("pk")


def invitation(token: str) -> Invitation | None:
    return unused().filter(digest=_digest(token)).first()


def withdraw(link_id: int) -> None:
    withdrawn, _ = Invitation.objects.filter(pk=link_id).delete()
    if not withdrawn:
        raise Refusal("That link has already been used, or withdrawn.")


@transaction.atomic
def accept(link: Invitation, name: str, password: str) -> Account:
    """Coming back to an account never changes its role."""
    spent, _ = Invitation.objects.filter(pk=link.pk).delete()
    if not spent:
        raise Refusal("Someone has just used this link. Ask for another.")
    account = link.account or _named_or_new(link, Account.normalize_username(name))
    _change(account, is_active=True)
    if password:
        set_password(account, password)
    return account


def set_password(account: Account, password: str) -> None:
    _change(account, password=make_password(password))


def has_control() -> bool:
    return Account.objects.filter(role=Role.CONTROL, is_active=True).exists()


@transaction.atomic
def change_role(account: Account, role: Role, by: Account) -> None:
    if account == by:
        raise Refusal("You cannot change your own role. Ask another Control.")
    _change(account, role=role)
    if not account.is_control:
        # Or they could come back as Control, by a link of their own.
        Invitation.objects.filter(invited_by=account).delete()


@transaction.atomic
def dismiss(account: Account, by: Account) -> None:
    if account == by:
        raise Refusal("You cannot close your own account. Ask another Control.")
    # Losing the password changes the session hash, so its logins stay ended if it is reopened.
    _change(account, is_active=False, password=make_password(None))
    Invitation.objects.filter(Q(invited_by=account) | Q(account=account)).delete()


def _change(account: Account, **values: object) -> None:
    Account.objects.filter(pk=account.pk).exclude(**values).update(
        **values, edition=F("edition") + 1
    )
    account.refresh_from_db()


def _named_or_new(link: Invitation, name: str) -> Account:
    account = Account.objects.named(name)
    if account is None:
        account = Account.objects.create(name=name, role=link.role, password=make_password(None))
    elif not link.from_console:
        raise Refusal(
            f"There is already an account called {account}. If it is yours, ask Control for a "
            "fresh link to it, under Accounts.",
            field="name",
        )
    return account


def _issue(link: Invitation) -> str:
    token = secrets.token_urlsafe(24)
    link.digest, link.expires = _digest(token), timezone.now() + LINK_LIFETIME
    link.save()
    return token


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
