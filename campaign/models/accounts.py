from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from campaign.models.fields import NAME_LENGTH


class Role(models.TextChoices):
    CONTROL = "control", "Control"
    ORGANISER = "organiser", "Organiser"


class AccountManager(BaseUserManager["Account"]):
    def get_by_natural_key(self, username: str | None) -> "Account":
        return self.get(name__iexact=username)


class Account(AbstractBaseUser):
    """Someone who runs the game, in every campaign on this server. Players have no account."""

    name = models.CharField(max_length=NAME_LENGTH, unique=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.CONTROL)
    is_active = models.BooleanField(default=True)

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
    expires = models.DateTimeField()

    @property
    def from_console(self) -> bool:
        """Whoever can run a command owns the data, so their link opens any account."""
        return self.invited_by_id is None
