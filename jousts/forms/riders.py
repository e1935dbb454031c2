"""Naming the two riders of a bout."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from campaign.forms.base import CampaignForm
from campaign.models import Player
from jousts.models import Npc


class RiderField(forms.ModelChoiceField[Any]):
    """Takes a player's id, or an NPC's subject, such as "npc:3"."""

    npcs: QuerySet[Npc]

    def __init__(self, if_blank: str) -> None:
        errors = {"required": if_blank}
        super().__init__(Player.objects.all(), empty_label="Choose…", error_messages=errors)

    def admit(self, npcs: QuerySet[Npc]) -> None:
        players: Any = self.choices
        self.npcs = npcs
        self.choices = lambda: [*players, *self._npc_choices()]

    def to_python(self, value: Any) -> Any:
        if not Npc.is_subject(str(value)):
            return super().to_python(value)
        for npc in self.npcs:
            if npc.subject == value:
                return npc
        raise forms.ValidationError(self.error_messages["invalid_choice"])

    def _npc_choices(self) -> list[tuple[str, list[tuple[str, str]]]]:
        return [("NPCs", [(npc.subject, npc.name) for npc in self.npcs])] if self.npcs else []


class RidersForm(CampaignForm):
    challenger = RiderField("Pick the challenger.")
    challenged = RiderField("Pick who is challenged.")

    def confine(self, field: "forms.ModelChoiceField[Any]") -> None:
        super().confine(field)
        if isinstance(field, RiderField):
            npcs = self.campaign.npcs.all()
            field.admit(npcs if self.offers_the_retired else npcs.filter(retired=False))
