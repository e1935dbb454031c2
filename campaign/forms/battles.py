from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.base import Amount, CampaignForm, choice, one, reason, several
from campaign.models import Banner, Campaign, House, Player, Region
from campaign.models.fields import NAME_LENGTH, TABLE_LENGTH
from campaign.rules.banners import Custody
from campaign.rules.battles import Army
from campaign.services.battlefield.fights import Fight

ARMIES = {str(army.value): army for army in Army}
YES_OR_NO = {"yes": True, "no": False}


class BattleRulingsForm(forms.ModelForm[Campaign]):
    class Meta:
        model = Campaign
        fields = ["lord_bonus"]
        widgets = {"lord_bonus": forms.RadioSelect}


class TargetForm(CampaignForm):
    region = one(Region, label="Target")
    house = one(House, label="Attacking House")
    table = forms.CharField(max_length=TABLE_LENGTH, required=False)


class TroopsForm(CampaignForm):
    players = several(Player)
    banners = several(Banner)


class OrderForm(TargetForm, TroopsForm):
    pass


class JoinForm(TroopsForm):
    army = choice(ARMIES)


class FighterForm(CampaignForm):
    player = one(Player)


class PresenceForm(FighterForm):
    in_person = choice(YES_OR_NO)


class BannerForm(CampaignForm):
    banner = one(Banner)


class StandDownForm(BannerForm):
    is_down = choice(YES_OR_NO)


class InitiativeForm(forms.Form):
    army = choice(ARMIES | {"neither": None})


class PointsForm(forms.Form):
    army = choice(ARMIES)
    points = forms.IntegerField(min_value=-99, max_value=99)
    reason = reason()


class VerdictForm(CampaignForm):
    victor = choice(ARMIES, error_messages={"required": "Name the winner."})
    holder = one(Player, required=False, empty_label="Nobody", label="Holder afterwards")

    def __init__(
        self, campaign: Campaign, fight: Fight, data: QueryDict | None = None, **options: Any
    ) -> None:
        super().__init__(campaign, data, **options)
        self.fighters = fight.fighters
        for pk, fighter in self.fighters.items():
            self.fields[f"renown_{pk}"] = Amount(label=str(fighter.seat))

    def renown_fields(self) -> list[forms.BoundField]:
        return [self[f"renown_{pk}"] for pk in self.fighters]

    def renown(self) -> dict[Player, int]:
        earned = {pk: n for pk in self.fighters if (n := self.cleaned_data[f"renown_{pk}"])}
        return {player: earned[player.pk] for player in Player.objects.filter(pk__in=earned)}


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


class GrantForm(forms.Form):
    name = forms.CharField(label="Name of an extra banner", max_length=NAME_LENGTH)
