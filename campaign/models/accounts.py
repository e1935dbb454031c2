from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from campaign.models.fields import NAME_LENGTH
from campaign.rules.names import same_name


class Role(models.TextChoices):
    CONTROL = "control", "Control"
    ORGANISER = "organiser", "Organiser"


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
    """Someone who runs the game, in every campaign on this server. Players have no account."""

    name = models.CharField(max_length=NAME_LENGTH, unique=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.CONTROL)
    is_active = models.BooleanField(default=True)
    # Rises with each change to the role, the password or being open. A restore keeps the higher.
    edition = models.PositiveBigIntegerField(default=0)

    objects = AccountManager()

    USERNAME_FIELD = "name"

    class Meta:
        ordering = ["name"]

    @property
    def is_control(self) -> bool:
        return self.role == Role.CONTROL


class Invitation(models.Model):
    """A one-time sign-in link. Only its digest is kept."""

    digest = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.CONTROL)
    invited_by = models.ForeignKey(Account, models.CASCADE, null=True, related_name="+")
    # Whom it lets back in. With none, it makes an account, in that role.
    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="+")
    expires = models.DateTimeField()

    @property
    def from_console(self) -> bool:
        """Whoever can run a command owns the data, so their link opens any account."""
        return self.invited_by_id is None


class WrongCodes(models.Model):
    """What has been spent of one allowance of wrong codes, on a hosted server."""

    # A digest of the name that the codes were given with, which may be no name.
    digest = models.CharField(max_length=64, primary_key=True)
    forgiven_at = models.DateTimeField(db_index=True)
