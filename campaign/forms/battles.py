from django import forms

from campaign.forms.base import CampaignForm, Form, choice, one, reason, several
from campaign.forms.messages import PlainlyWorded
from campaign.models import Banner, Campaign, Player
from campaign.models.fields import NAME_LENGTH
from campaign.rules.banners import Custody
from campaign.rules.battles import MAX_OBJECTIVES, Army

ARMIES = {str(army.value): army for army in Army}
YES_OR_NO = {"yes": True, "no": False}


class BattleRulingsForm(PlainlyWorded, forms.ModelForm[Campaign]):
    class Meta:
        model = Campaign
        fields = ["lord_bonus"]
        widgets = {"lord_bonus": forms.RadioSelect}


class TroopsForm(CampaignForm):
    players = several(Player)
    banners = several(Banner)


class JoinForm(TroopsForm):
    army = choice(ARMIES)


class ArmyForm(Form):
    army = choice(ARMIES)


class FighterForm(CampaignForm):
    player = one(Player)


class PresenceForm(FighterForm):
    in_person = choice(YES_OR_NO)


class BannerForm(CampaignForm):
    banner = one(Banner)


class StandDownForm(BannerForm):
    is_down = choice(YES_OR_NO)


class InitiativeForm(Form):
    army = choice(ARMIES | {"neither": None})


class PointsForm(Form):
    army = choice(ARMIES)
    points = forms.IntegerField(min_value=-99, max_value=99)
    reason = reason()


class CameForm(CampaignForm):
    players = several(Player)
    came = choice(YES_OR_NO)


class InfiltrationForm(Form):
    is_infiltrating = choice(YES_OR_NO)


class ObjectivesForm(Form):
    further = forms.IntegerField(min_value=0, max_value=MAX_OBJECTIVES)


class LoanForm(CampaignForm):
    banners = several(Banner)
    carrier = one(Player, label="To")
    custody = choice({"lent": Custody.LENT, "minded": Custody.MINDED})

    def offer_allies_first(self, lender_id: int) -> None:
        lender = self.cast.seats[lender_id]
        allies: list[tuple[int, str]] = []
        others: list[tuple[int, str]] = []
        for seat in self.cast.playing:
            if seat != lender:
                group = allies if seat.allied_with(lender) else others
                group.append((seat.pk, f"{seat.name} ({seat.house})"))
        groups = [("Allies", allies), ("Not allied: can only mind them", others)]
        self.offer("carrier", [("", "Choose…"), *groups])


class GrantForm(Form):
    name = forms.CharField(label="Name of an extra banner", max_length=NAME_LENGTH)
