from django import forms

from campaign.forms.base import Amount, CampaignForm, Form, LateEntryForm, one, tokens
from campaign.models import Player
from jousts.rules.duel import CALLED, CALLER, DuelReport, DuelState

OUTCOMES = {
    "caller": (DuelState.FOUGHT, CALLER),
    "called": (DuelState.FOUGHT, CALLED),
    "refused": (DuelState.REFUSED, CALLER),
    "dropped": (DuelState.DROPPED, CALLER),
}


class DuelFields(Form):
    outcome = forms.ChoiceField(
        label="Result", choices=[(word, word) for word in OUTCOMES], widget=forms.RadioSelect
    )
    renown = Amount(label="Renown to the winner, or to the caller if refused")
    infamy = Amount(label="Infamy to whoever lost or refused")
    loser_pays = forms.BooleanField(
        label="The renown comes from the loser, not the bank", required=False
    )

    def report(self) -> DuelReport:
        said = self.cleaned_data
        return DuelReport(*OUTCOMES[said["outcome"]], tokens(said), said["loser_pays"])


class DuelForm(DuelFields, LateEntryForm):
    holds_them = forms.BooleanField(required=False)


class NewDuelForm(CampaignForm):
    caller = one(Player, label="Who calls it")
    called = one(Player, label="On whom")
