"""Which parts of the pack to print, and how many of each."""

from django import forms
from django.db.models import TextChoices
from django.http import QueryDict

from campaign.forms.base import Amount, CampaignForm, one
from campaign.hall.screens.pack.slips import DESIGNS, SlipDesign
from campaign.models import Campaign, House, Player
from campaign.services.cast import Seat

MAX_COPIES = 100
MAX_SLIPS = 400


class PackPart(TextChoices):
    CARDS = "cards", "Players’ cards"
    PRIMER = "primer", "The players’ sheet: a round and a bout"
    BRIEFING = "briefing", "The referee’s briefing"
    SLIPS = "slips", "Slips"
    BALANCES = "balances", "Balances"


class PackForm(CampaignForm):
    parts = forms.MultipleChoiceField(
        label="What to print",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "That is not something that you can print. Tick again."},
    )
    house = one(House, required=False, empty_label="Every House")
    player = one(Player, required=False, empty_label="Every player")
    code_only = forms.BooleanField(label="Code only, with no address to scan", required=False)
    primers = Amount(label="Players’ sheets", initial=1, max_value=MAX_COPIES)
    briefings = Amount(label="Briefings", initial=1, max_value=MAX_COPIES)

    def __init__(self, campaign: Campaign, query: QueryDict, *, offers_cards: bool) -> None:
        """With no query it is the whole pack. A link need name only its parts."""
        data = query.copy()
        super().__init__(campaign, data)
        offered = [part for part in PackPart if offers_cards or part is not PackPart.CARDS]
        self.offer("parts", [(part.value, part.label) for part in offered])
        for design in DESIGNS:
            self.fields[design.key] = Amount(
                label=design.plural, initial=design.to_a_sheet, max_value=MAX_SLIPS
            )
        if not query:
            data.setlist("parts", [part.value for part in offered])
        for name, field in self.fields.items():
            if field.initial is not None:
                data.setdefault(name, str(field.initial))

    def slip_fields(self) -> list[forms.BoundField]:
        return [self[design.key] for design in DESIGNS]

    def has(self, part: PackPart) -> bool:
        return self.is_valid() and part in self.cleaned_data["parts"]

    def seats(self) -> list[Seat]:
        """Whose cards are to be printed."""
        if not self.has(PackPart.CARDS):
            return []
        house, player = self.cleaned_data["house"], self.cleaned_data["player"]
        if player:
            return [self.cast.seats[player.pk]]
        return self.cast.members(house.pk) if house else self.cast.playing

    def copies(self, part: PackPart, field: str) -> int:
        return self.cleaned_data[field] if self.has(part) else 0

    def slip_sheets(self) -> list[tuple[SlipDesign, range]]:
        """Each kind of slip that is wanted, with its sheets. The last sheet is filled up."""
        wanted = {design: self.copies(PackPart.SLIPS, design.key) for design in DESIGNS}
        return [
            (design, range(0, count, design.to_a_sheet))
            for design, count in wanted.items()
            if count
        ]
