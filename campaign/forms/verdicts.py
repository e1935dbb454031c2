from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.base import Amount, CampaignForm, one, several
from campaign.models import Campaign, House, Player, Region
from campaign.rules.battles import Army
from campaign.services.battlefield.fights import Fight
from campaign.services.battlefield.spoils import USUAL_RENOWN, Spoils, objectives


class VictorForm(CampaignForm):
    victor = forms.TypedChoiceField(
        label="The winner",
        choices=[(army.value, f"The {army.label}") for army in Army],
        coerce=lambda posted: Army(int(posted)),
        widget=forms.RadioSelect,
        error_messages={"required": "Name the winner."},
    )


class SpoilsForm(VictorForm):
    """With a field for each who fought, and a box for each further objective."""

    met = forms.TypedMultipleChoiceField(
        label="Objectives met", coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    def ask_about(self, fight: Fight | None) -> None:
        self.fighters = [fighter.seat for fighter in fight.fighters.values()] if fight else []
        for seat in self.fighters:
            self.fields[f"renown_{seat.pk}"] = Amount(label=str(seat))
        self.offer("met", list(objectives(fight.order).items()) if fight else [])

    @staticmethod
    def filled_in(spoils: Spoils) -> dict[str, Any]:
        renown = {f"renown_{pk}": earned for pk, earned in spoils.renown.items()}
        return {
            "victor": spoils.victor.value,
            "holder": spoils.holder_id,
            "met": spoils.met,
            **renown,
        }

    def renown_fields(self) -> list[forms.BoundField]:
        return [self[f"renown_{seat.pk}"] for seat in self.fighters]

    def renown(self) -> dict[int, int]:
        in_order = sorted(self.fighters, key=lambda seat: (seat.name, seat.pk))
        return {seat.pk: self.cleaned_data[f"renown_{seat.pk}"] for seat in in_order}


class VerdictForm(SpoilsForm):
    holder = one(Player, required=False, empty_label="Nobody", label="Holder afterwards")

    def __init__(
        self,
        campaign: Campaign,
        fight: Fight | None,
        data: QueryDict | None = None,
        **options: Any,
    ) -> None:
        super().__init__(campaign, data, **options)
        self.ask_about(fight)

    def spoils(self) -> Spoils:
        said = self.cleaned_data
        holder_id = said["holder"] and said["holder"].pk
        return Spoils(said["victor"], holder_id, self.renown(), met=said["met"])


class LateBattleForm(VictorForm):
    round = forms.IntegerField(min_value=1, max_value=1000)
    region = one(Region, label="Target")
    house = one(House, label="Attacking House")
    attackers = several(Player)
    defenders = several(Player)
    holder = one(
        Player,
        required=False,
        empty_label="The first attacker, if the attack won",
        label="Holder afterwards",
    )
    renown = Amount(label="Renown to each winner", initial=USUAL_RENOWN)

    def armies(self) -> list[list[Player]]:
        return [list(self.cleaned_data[side]) for side in ("attackers", "defenders")]

    def spoils(self) -> Spoils:
        said = self.cleaned_data
        renown = {player.pk: said["renown"] for player in self.armies()[said["victor"]]}
        holder_id = self._holder_id()
        return Spoils(said["victor"], holder_id, renown, leaves_the_land=holder_id is None)

    def _holder_id(self) -> int | None:
        """With nobody named, a winning attack takes it for one of its own House, if it can."""
        said = self.cleaned_data
        if said["holder"]:
            return int(said["holder"].pk)
        if said["victor"] is Army.DEFENCE:
            return None
        ticked = {player.pk for player in said["attackers"]}
        attackers = [seat for seat in self.cast.playing if seat.pk in ticked]
        attackers.sort(key=lambda seat: seat.house != said["house"])
        return attackers[0].pk if attackers else None
