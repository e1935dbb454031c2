import re
from dataclasses import replace
from typing import Any

from django import forms

from campaign.forms.base import CampaignForm, one, several
from campaign.forms.battles import TroopsForm
from campaign.models import House, Order, Player, Region
from campaign.models.fields import TABLE_LENGTH
from campaign.rules.battles import MAX_OBJECTIVES
from campaign.services.battlefield.orders import Plan

BETWEEN_OBJECTIVES = "; "


class Objectives(forms.CharField):
    def clean(self, value: Any) -> list[str]:
        named = [
            words.strip() for words in re.split("[;\n]", super().clean(value)) if words.strip()
        ]
        if len(named) > MAX_OBJECTIVES:
            raise forms.ValidationError(f"An order has at most {MAX_OBJECTIVES}.")
        return named


class PlanForm(CampaignForm):
    region = one(Region, label="Target", error_messages={"required": "Name the target."})
    base = one(Region, required=False, empty_label="None named")
    house = one(House, label="Attacking House")
    holder = one(Player, label="To be held by", required=False, empty_label="Nobody named")
    objectives = Objectives(
        label="Further objectives",
        max_length=300,
        required=False,
        help_text="Part them with semicolons. Each costs the attack a point.",
    )
    table = forms.CharField(max_length=TABLE_LENGTH, required=False)

    @staticmethod
    def as_written(order: Order) -> dict[str, Any]:
        return {
            "region": order.region_id,
            "base": order.base_id,
            "house": order.house_id,
            "holder": order.holder_id,
            "objectives": BETWEEN_OBJECTIVES.join(filter(None, order.objectives)),
            "table": order.table,
        }

    def plan(self) -> Plan:
        said = self.cleaned_data
        return Plan(
            said["region"],
            said["house"],
            said["table"],
            said["base"],
            said["holder"],
            said["objectives"],
        )

    def amended(self, order: Order) -> Plan:
        """What was added at the table stays, since the form has no field for it."""
        was = Plan.of(order)
        unnamed = [words for words in was.objectives if not words]
        plan = replace(self.plan(), is_infiltrating=was.is_infiltrating)
        return replace(plan, objectives=[*plan.objectives, *unnamed])


class OrderForm(PlanForm, TroopsForm):
    house = one(House, label="Attacking House", required=False)
    expected = several(Player)

    def clean(self) -> dict[str, Any]:
        """The attackers' House goes without saying, if they are all of one."""
        said = self.cleaned_data
        if "house" in said and not said["house"]:
            named = said.get("players") or said.get("expected", ())
            houses = {self.cast.seats[player.pk].house for player in named}
            if len(houses) == 1:
                said["house"] = houses.pop()
            else:
                self.add_error("house", "Say which House attacks.")
        return said
