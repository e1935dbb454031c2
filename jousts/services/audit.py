"""Checking that the tokens in escrow are the stakes of the open bouts."""

from collections import defaultdict
from collections.abc import Iterator

from campaign.models import Campaign, Purse
from campaign.rules.tokens import Tokens
from campaign.services import ledger
from jousts.models import Bout
from jousts.services import stakes


def faults(campaign: Campaign) -> Iterator[str]:
    staked: dict[int | None, Tokens] = defaultdict(Tokens)
    for bout in Bout.objects.filter(round__campaign=campaign).open().outline():
        for stake in bout.staked or ():
            for purse, share in stakes.sources(bout, stake, ledger.bank(campaign)):
                staked[purse] += share
    for escrow in campaign.purses.filter(kind=Purse.Kind.ESCROW):
        if escrow.tokens != (due := staked[escrow.escrow_for_id]):
            yield f"Escrow {escrow.pk} holds {escrow.tokens}, but the open bouts have staked {due}."
