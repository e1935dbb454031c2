from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.base import CampaignForm, choice, one, several
from campaign.forms.messages import PlainlyWorded
from campaign.models import Alliance, Campaign, House, Player, Region
from campaign.models.fields import TABLE_LENGTH, choices
from campaign.rules.dispatches import OUT_OF_DATE, changes
from jousts.forms.sheets import Figure
from jousts.models import Rulings
from jousts.rules.bout import Format
from jousts.rules.cups import MAX_DICE
from jousts.rules.tilt.rulings import MAX_PASSES
from jousts.rules.tilt.sheet import Limit
from jousts.services import extras
from jousts.services.proclamations import Terms


class RulingsForm(PlainlyWorded, forms.ModelForm[Rulings]):
    most_dice = Figure(Limit("The most dice that a cup is given", 1, MAX_DICE), required=True)
    passes = Figure(Limit("Passes in a tilt", 1, MAX_PASSES), required=True)

    class Meta:
        model = Rulings
        fields = [
            "staked_infamy",
            "cup_dice",
            "scoring",
            "ties",
            "most_dice",
            "passes",
            "damage_rank",
        ]
        widgets = dict.fromkeys(fields, forms.RadioSelect)


class ExtrasForm(PlainlyWorded, forms.ModelForm[Rulings]):
    class Meta:
        model = Rulings
        fields = ["offers_tilts", "offers_knockouts"]
        help_texts = {
            "offers_tilts": "A tilt is a bout decided by riders’ abilities and pools of dice.",
            "offers_knockouts": "A knock-out is a joust with a draw, ridden until one is champion.",
        }


class JoustForm(CampaignForm):
    venue = one(Region)
    hosts = several(Player)
    everyone = forms.BooleanField(label="Invite everyone", required=False)
    houses = several(House, label="Invite Houses")
    alliances = several(Alliance, label="Invite alliances")
    players = several(Player, label="Invite players")
    format = forms.ChoiceField(choices=choices(Format), widget=forms.RadioSelect)
    table = forms.CharField(
        label="Table",
        max_length=TABLE_LENGTH,
        required=False,
        help_text="Optional. Where in the hall, as phones and the Herald will say it.",
    )
    words = forms.CharField(
        label="The hosts' own words",
        max_length=300,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(
        self, campaign: Campaign, house: House, data: QueryDict | None, was: Terms | None
    ) -> None:
        super().__init__(campaign, data)
        self.house = house
        seats = self.cast.members(house.pk)
        venues = self._venues()
        self.initial = {
            "hosts": [seat.pk for seat in seats if not seat.held],
            "venue": next((pk for pk, _ in venues["Home regions"]), None),
            "format": Format.CUPS,
        }
        if was:
            self.initial = dict(vars(was))
            seats += [
                self.cast.seats[h.pk] for h in was.hosts if self.cast.seats[h.pk] not in seats
            ]
        self.offer("venue", [(heading, found) for heading, found in venues.items() if found])
        self.offer("hosts", [(s.pk, f"{s.name} (held)" if s.held else s.name) for s in seats])

    @property
    def offers_tilts(self) -> bool:
        return extras.has_tilts(self.campaign) or self["format"].value() == Format.TILT

    def terms(self, cleaned: dict[str, Any]) -> Terms:
        return Terms(
            house=self.house,
            venue=cleaned["venue"],
            hosts=list(cleaned["hosts"]),
            everyone=cleaned["everyone"],
            houses=list(cleaned["houses"]),
            alliances=list(cleaned["alliances"]),
            players=list(cleaned["players"]),
            format=cleaned["format"],
            table=cleaned["table"],
            words=cleaned["words"],
        )

    def changes_in(self, edited: Terms) -> list[str]:
        """How those terms differ from the ones that a phone proposed on this form."""
        if not self.is_valid():
            return [OUT_OF_DATE]
        sent = self.terms(self.cleaned_data)
        return changes(sent.particulars(self.cast), edited.particulars(self.cast))

    def _venues(self) -> dict[str, list[tuple[int, str]]]:
        """What is legal comes first. The rest say why they are not."""
        legal: list[tuple[int, str]] = []
        others: list[tuple[int, str]] = []
        for pk, land in self.cast.lands.items():
            holder = self.cast.seat(land.holder_id)
            if land.region.retired:
                continue
            if land.region.home_id != self.house.pk:
                others.append((pk, f"{land.region} (not a home region)"))
            elif holder is None or holder.house != self.house:
                others.insert(0, (pk, f"{land.region} (held by {holder or 'nobody'})"))
            else:
                legal.append((pk, land.region.name))
        return {"Home regions": legal, "Needs overruling": others}


class OwnReplyForm(CampaignForm):
    attending = choice({"yes": True, "no": False})


class ReplyForm(OwnReplyForm):
    players = several(Player)
