"""What a restore keeps of the database that it replaces: who may come in, and the ids given out.

Play goes back to the backup. A closed account or a lost card must not.
"""

from dataclasses import dataclass

from django.contrib.sessions.models import Session
from django.db import connection, transaction

from campaign.models import Account, Action, Campaign, CampaignRole, Invitation, Membership, Player
from campaign.models.campaign import new_era
from campaign.rules.wording import listed

ACCOUNT_FIELDS = ["is_owner", "is_active", "password", "edition"]
CARD_FIELDS = ["link", "code", "person", "signed_in", "card_edition"]

# A player's id, with the key of an action that put them in a House.
Seating = tuple[int, str]


@dataclass(frozen=True)
class Entitlements:
    """Who may come in to one database. That must be a SQLite file, migrated to this release."""

    accounts: dict[int, Account]
    # By account, and then by campaign. One that has no role in a campaign has None.
    roles: dict[int, dict[int, str | None]]
    players: dict[Seating, Player]
    sessions: list[Session]
    last_ids: dict[str, int]
    marks: set[str]


def marks() -> set[str]:
    """Random values, which only a copy of the same database can share."""
    foundings = Action.objects.filter(revision=1).values_list("key", flat=True)
    return {*foundings, *Account.objects.values_list("password", flat=True)} - {""}


def read() -> Entitlements:
    accounts = Account.objects.in_bulk()
    campaigns = list(Campaign.objects.values_list("pk", flat=True))
    roles: dict[int, dict[int, str | None]] = {pk: dict.fromkeys(campaigns) for pk in accounts}
    for given in CampaignRole.objects.all():
        roles[given.account_id][given.campaign_id] = given.role
    players = Player.objects.in_bulk()
    seatings = Membership.objects.values_list("player", "action__key")
    with connection.cursor() as cursor:
        cursor.execute("SELECT name, seq FROM sqlite_sequence")
        last_ids = dict(cursor.fetchall())
    return Entitlements(
        accounts=accounts,
        roles=roles,
        players={(pk, key): players[pk] for pk, key in seatings},
        sessions=list(Session.objects.all()),
        last_ids=last_ids,
        marks=marks(),
    )


@transaction.atomic
def carry_over(present: Entitlements | None, restorer: Account | None = None) -> list[str]:
    """Into the backup, where this thread's queries must be going. Says what was kept.

    A `restorer` in the browser stays signed in whatever the backup has, so is not spoken of.
    """
    # A backup from an earlier release has these, and they may have been ended since.
    Session.objects.all().delete()
    Invitation.objects.all().delete()
    # A tap that is still waiting was made on play that may be gone.
    Campaign.objects.update(era=new_era())
    if present is None:
        return []
    backup = read()
    Session.objects.bulk_create(present.sessions)
    _skip_ids(present, backup)
    # Another laptop's Ada is not this one's, though both have the same id.
    is_same_server = bool(present.marks & backup.marks)
    return [
        *(_keep_accounts(present, backup, restorer) if is_same_server else []),
        *keep_cards(present, backup),
    ]


def _keep_accounts(
    present: Entitlements, backup: Entitlements, restorer: Account | None
) -> list[str]:
    said = []
    for pk, now in present.accounts.items():
        then = backup.accounts.get(pk)
        if then is None or then.name != now.name:
            if now.is_active and now != restorer:
                said.append(f"The account {now} is not in the backup, and must be invited again.")
        elif now.edition >= then.edition:
            now.save(update_fields=ACCOUNT_FIELDS)
            has_new_roles = _keep_roles(now, present.roles[pk], backup.roles[pk])
            if then.is_active and not now.is_active:
                said.append(f"The account {now} stays closed.")
            elif has_new_roles or then.is_owner != now.is_owner:
                said.append(f"The account {now} keeps its newer role.")
    return said


def _keep_roles(account: Account, now: dict[int, str | None], then: dict[int, str | None]) -> bool:
    """In the campaigns that both databases have. True if any role differs."""
    changed = [pk for pk in now.keys() & then.keys() if now[pk] != then[pk]]
    account.roles.filter(campaign__in=changed).delete()
    for pk in changed:
        if role := now[pk]:
            account.roles.create(campaign_id=pk, role=role)
    return bool(changed)


def keep_cards(present: Entitlements, backup: Entitlements) -> list[str]:
    reissued = {
        now
        for seating, now in present.players.items()
        if (then := backup.players.get(seating))
        and now.link != then.link
        and now.card_edition > then.card_edition
    }
    Player.objects.bulk_update(reissued, CARD_FIELDS)
    names = sorted(player.name for player in reissued)
    return (
        [f"The newer cards stay in use for {listed(names)}. Do not reissue or recast them again."]
        if names
        else []
    )


def _skip_ids(present: Entitlements, backup: Entitlements) -> None:
    """A page left open still names the rows that are being dropped, and must not find others."""
    with connection.cursor() as cursor:
        for table, last in present.last_ids.items():
            if last > backup.last_ids.get(table, 0):
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
