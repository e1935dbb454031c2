"""Which referee is at which table, and who is calling the head of Control."""

from dataclasses import dataclass, replace

from django.db.models import QuerySet

from campaign.models import Account, Action, Battle, Campaign, RefereeCall, Role, TablePosting
from campaign.models.prepared import Prepared
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.services import referees
from campaign.services.actions import Actor, Entry, action, several_actions
from campaign.services.battlefield.state import Battlefield
from campaign.services.today import Today
from jousts.models import Bout, Joust
from jousts.services.round_jousts import RoundJousts


@dataclass(frozen=True)
class RefereedTable:
    """A joust or a battle of this round."""

    contest: Joust | Battle
    name: str
    # Where in the hall it is, if Control has said.
    label: str
    is_over: bool = False

    def __str__(self) -> str:
        return self.name

    @property
    def subject(self) -> str:
        return self.contest.subject

    @property
    def is_a_joust(self) -> bool:
        return isinstance(self.contest, Joust)


def tables(battlefield: Battlefield, jousts: list[Joust]) -> dict[str, RefereedTable]:
    """By subject. A battle has no table until High Noon, since its order is secret (J8)."""
    found = [RefereedTable(joust, str(joust), joust.notice.table) for joust in jousts]
    if not battlefield.today.keeps_secrets:
        found += [
            RefereedTable(fight.battle, str(fight), fight.order.table, is_over=not fight.is_open)
            for fight in battlefield.fights.values()
        ]
    return {table.subject: table for table in found}


def team(campaign: Campaign) -> list[Account]:
    """The campaign's referees."""
    return _referees(campaign.pk)


def posted(campaign: Campaign, today: Today) -> dict[int, str]:
    """By account, the subject of their table. A posting lapses with its round."""
    return dict(_postings(campaign.pk, today.number))


def calling(campaign: Campaign) -> set[int]:
    rows = RefereeCall.objects.filter(action__campaign=campaign).order_by("pk")
    latest = dict(rows.values_list("account", "is_calling"))
    return {pk for pk, is_calling in latest.items() if is_calling}


@several_actions
def post(by: Actor, also_by: Actor, referee: Account, subject: str) -> Action:
    """Give a referee a table, or none. Whatever nobody there is recording is theirs at once."""
    posting = move(by, referee, subject)
    today = Today.of(by.campaign)
    at_table = {pk for pk, table in posted(by.campaign, today).items() if table == subject}
    for contest in _open_at(subject, today):
        last = referees.last_refereed(contest)
        if last and last.device and last.account_id not in at_table:
            # An action from no device leaves it to whoever records next.
            referees.set_free(replace(also_by, device=""), contest)
    return posting


@action(Kind.REFEREE, undoable=False)
def move(entry: Entry, referee: Account, subject: str) -> None:
    if referee not in team(entry.campaign):
        raise Refusal(f"{referee} is not one of this campaign’s referees.")
    battlefield = Battlefield(entry.cast, entry.today)
    table = tables(battlefield, RoundJousts(entry.today.round).jousts).get(subject)
    if subject and table is None:
        raise Refusal("That table is no longer in play. Choose another.")
    now = posted(entry.campaign, entry.today)
    if now.get(referee.pk, "") == subject:
        raise Refusal(f"{referee} already has {table or 'no table'}.")
    # Two who tap the same free table a second apart must not both leave the others unattended.
    others = [one for one in team(entry.campaign) if table and now.get(one.pk) == subject]
    if others and entry.by.account == referee:
        raise Refusal(f"{others[0]} has just taken {table}. Choose another, or ask Control.")
    entry.add(TablePosting, account=referee, table=subject)
    entry.log_private(f"{referee} referees {table}." if table else f"{referee} has no table.")


@action(Kind.REFEREE, undoable=False)
def call(entry: Entry, referee: Account, *, is_calling: bool) -> None:
    if (referee.pk in calling(entry.campaign)) is is_calling:
        raise Refusal("Control has been called." if is_calling else "That call has been seen to.")
    entry.add(RefereeCall, account=referee, is_calling=is_calling)
    said = f"{referee} called Control." if is_calling else f"The call from {referee} was seen to."
    entry.log_private(said)


def _open_at(subject: str, today: Today) -> list[Bout | Battle]:
    bouts = Bout.objects.filter(round=today.round).open()
    battles = Battle.objects.filter(round=today.round)
    return [
        *(bout for bout in bouts if Joust.subject_for(bout.joust_id or 0) == subject),
        *(battle for battle in battles if battle.subject == subject),
    ]


@Prepared
def _referees(campaign_id: int) -> QuerySet[Account]:
    here = {"roles__campaign": campaign_id, "roles__role": Role.REFEREE}
    return Account.objects.filter(**here, is_active=True, is_owner=False)


@Prepared
def _postings(campaign_id: int, number: int) -> QuerySet[TablePosting, tuple[int, str]]:
    rows = TablePosting.objects.filter(action__campaign=campaign_id, action__round_number=number)
    return rows.values_list("account", "table")
