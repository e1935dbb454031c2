from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from campaign.models.campaign import Campaign
from campaign.models.fields import NAME_LENGTH
from campaign.rules.names import same_name


class Role(models.TextChoices):
    """What an account is in one campaign. campaign/views/access.py says what each may do."""

    REFEREE = "referee", "Referee"
    ORGANISER = "organiser", "Organiser"
    CONTROL = "control", "Control"

    @property
    def with_article(self) -> str:
        return {"referee": "a referee", "organiser": "an organiser"}.get(self.value, self.label)


class AccountManager(BaseUserManager["Account"]):
    def get_by_natural_key(self, username: str | None) -> "Account":
        if account := self.named(username or ""):
            return account
        raise self.model.DoesNotExist

    def named(self, name: str) -> "Account | None":
        """Where stored accounts have two spellings of one name, each is found by its own."""
        alike = [account for account in self.all() if same_name(account.name, name)]
        return min(alike, key=lambda found: found.name.casefold() != name.casefold(), default=None)


class Account(AbstractBaseUser):
    """Someone who helps to run a game. Players have no account."""

    name = models.CharField(max_length=NAME_LENGTH, unique=True)
    # An owner is Control in every campaign, and has the server's accounts and backups.
    is_owner = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    # Rises with each change to a role, the password or being open. A restore keeps the higher.
    edition = models.PositiveBigIntegerField(default=0)

    objects = AccountManager()

    USERNAME_FIELD = "name"

    class Meta:
        ordering = ["name"]

    def role_in(self, campaign_id: int) -> Role | None:
        if self.is_owner:
            return Role.CONTROL
        found = self.roles.filter(campaign=campaign_id).values_list("role", flat=True).first()
        return Role(found) if found else None


class CampaignRole(models.Model):
    account = models.ForeignKey(Account, models.CASCADE, related_name="roles")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="roles")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["account", "campaign"], name="one_role_in_a_campaign")
        ]


class Invitation(models.Model):
    """A one-time sign-in link. Only its digest is kept."""

    digest = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.CONTROL)
    invited_by = models.ForeignKey(Account, models.CASCADE, null=True, related_name="+")
    # Whom it lets back in. With none, it gives that role in the campaign.
    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="+")
    # With no campaign either, it makes an owner.
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    expires = models.DateTimeField()

    @property
    def makes_them(self) -> str:
        if self.campaign is None:
            return "an owner of this server, who is Control in every campaign"
        return f"{Role(self.role).with_article} in {self.campaign}"

    @property
    def from_console(self) -> bool:
        """Whoever can run a command owns the data, so their link opens any account."""
        return self.invited_by_id is None


class WrongCodes(models.Model):
    """What has been spent of one allowance of wrong codes, on a hosted server."""

    # A digest of the name that the codes were given with, which may be no name.
    digest = models.CharField(max_length=64, primary_key=True)
    forgiven_at = models.DateTimeField(db_index=True)
