"""Accounts, their roles, and the one-time links that lead into them."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaign.models import Account, Campaign, CampaignRole, Invitation, Role
from campaign.rules.refusal import Refusal

LINK_LIFETIME = timedelta(hours=24)
FIRST_OWNER = "Control"


def invite(by: Account, campaign: Campaign, role: Role) -> str:
    """The token for a one-time link."""
    return _issue(Invitation(invited_by=by, campaign=campaign, role=role))


def invite_an_owner(by: Account | None) -> str:
    return _issue(Invitation(invited_by=by)) if by else _issue_from_the_console()


@transaction.atomic
def invite_the_first_owner() -> str:
    """For whoever double-clicks the app. On an empty laptop, the first owner is made here."""
    owner = Account.objects.filter(is_owner=True, is_active=True).order_by("pk").first()
    return _issue_from_the_console(owner or owner_named(FIRST_OWNER))


def _issue_from_the_console(account: Account | None = None) -> str:
    """Each link from the console ends the one before it."""
    Invitation.objects.filter(invited_by=None).delete()
    return _issue(Invitation(account=account))


def owner_named(name: str) -> Account:
    """For someone who has shown that they own the data. It is made, or reopened, if need be."""
    account = Account.objects.named(name) or Account.objects.create(
        name=name, password=make_password(None)
    )
    _change(account, is_owner=True, is_active=True)
    return account


def may_let_back_in(account: Account, by: Account) -> bool:
    """Whoever makes a link can use it, so it must open nothing that they could not already."""
    if by.is_owner or account.is_owner or not account.is_active:
        return by.is_owner
    controlled = by.roles.filter(role=Role.CONTROL).values("campaign")
    return not account.roles.exclude(campaign__in=controlled).exists()


@transaction.atomic
def invite_back(account: Account, by: Account) -> str:
    """A link into that account, in place of any earlier one. It reopens one that is closed."""
    if not may_let_back_in(account, by):
        raise Refusal(f"Only an owner of this server can give {account} a fresh link.")
    _change(account, is_active=True)
    Invitation.objects.filter(account=account).delete()
    return _issue(Invitation(account=account, invited_by=by))


def unused() -> QuerySet[Invitation]:
    found = Invitation.objects.filter(expires__gt=timezone.now())
    found = found.annotate(made=F("expires") - LINK_LIFETIME)
    return found.select_related("account", "campaign", "invited_by").order_by("pk")


def invitation(token: str) -> Invitation | None:
    return unused().filter(digest=_digest(token)).first()


def withdraw(links: QuerySet[Invitation]) -> None:
    withdrawn, _ = links.delete()
    if not withdrawn:
        raise Refusal("That link has already been used, or withdrawn.")


@transaction.atomic
def accept(
    link: Invitation, name: str, password: str, *, signed_in: Account | None = None
) -> Account:
    """Coming back to an account never changes its roles. One who is `signed_in` gains another."""
    spent, _ = Invitation.objects.filter(pk=link.pk).delete()
    if not spent:
        raise Refusal("Someone has just used this link. Ask for another.")
    account = link.account or signed_in or _named_or_new(link, Account.normalize_username(name))
    if link.campaign:
        _give_role(account, link.campaign, Role(link.role))
    _change(account, is_active=True)
    if password:
        set_password(account, password)
    return account


def set_password(account: Account, password: str) -> None:
    _change(account, password=make_password(password))


def has_an_owner() -> bool:
    return Account.objects.filter(is_owner=True, is_active=True).exists()


def campaigns_of(account: Account) -> QuerySet[Campaign]:
    everything = Campaign.objects.all()
    return everything if account.is_owner else everything.filter(roles__account=account)


@transaction.atomic
def change_role(account: Account, campaign: Campaign, role: Role | None, by: Account) -> None:
    """With no role, they leave the campaign."""
    if account == by:
        raise Refusal("You cannot change your own role. Ask another Control.")
    if account.is_owner:
        raise Refusal(f"{account} owns this server, and so is Control in every campaign.")
    _give_role(account, campaign, role)


@transaction.atomic
def change_ownership(account: Account, by: Account, *, is_owner: bool) -> None:
    """A former owner keeps only the roles that they have been given, campaign by campaign."""
    if account == by:
        raise Refusal("You cannot change your own role. Ask another owner.")
    _change(account, is_owner=is_owner)
    _end_links(account)


@transaction.atomic
def dismiss(account: Account, by: Account) -> None:
    if account == by:
        raise Refusal("You cannot close your own account. Ask another owner.")
    # Losing the password changes the session hash, so its logins stay ended if it is reopened.
    _change(account, is_active=False, password=make_password(None))
    _end_links(account)


def _give_role(account: Account, campaign: Campaign, role: Role | None) -> None:
    if role is None:
        account.roles.filter(campaign=campaign).delete()
    else:
        CampaignRole.objects.update_or_create(
            account=account, campaign=campaign, defaults={"role": role}
        )
    Account.objects.filter(pk=account.pk).update(edition=F("edition") + 1)
    _end_links(account)


def _end_links(account: Account) -> None:
    """A link that they made, or one into their account, was made for the roles that they had."""
    Invitation.objects.filter(Q(invited_by=account) | Q(account=account)).delete()


def _change(account: Account, **values: object) -> None:
    Account.objects.filter(pk=account.pk).exclude(**values).update(
        **values, edition=F("edition") + 1
    )
    account.refresh_from_db()


def _named_or_new(link: Invitation, name: str) -> Account:
    account = Account.objects.named(name)
    if account is None:
        is_owner = link.campaign is None
        account = Account.objects.create(name=name, is_owner=is_owner, password=make_password(None))
    elif not link.from_console:
        raise Refusal(
            f"There is already an account called {account}. Add your surname or, if it is yours, "
            "ask Control for a fresh link to it.",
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
