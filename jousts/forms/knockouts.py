from typing import Any

from django import forms

from campaign.forms.base import Amount, CampaignForm, Form, choice
from campaign.models import Campaign
from campaign.services.cast import Seat
from jousts.models import Joust
from jousts.rules.bracket import MAX_RIDERS, Seeding
from jousts.rules.cups import MAX_DICE
from jousts.rules.sides import Side
from jousts.services.knockouts import USUAL_DICE, Conditions
from jousts.services.riders import Entrant, Jouster

SIDES = {str(side.value): side for side in Side}


class DrawForm(CampaignForm):
    """Each rider who could be drawn has a box for their seed, which only counts by hand."""

    riders = forms.MultipleChoiceField(error_messages={"required": "Tick those who ride."})
    seeding = choice({seeding.value: seeding for seeding in Seeding})
    stake = Amount(label="Stake on each bout, in renown")
    prize = Amount(label="The champion’s prize, in renown")
    dice = forms.IntegerField(
        label="Dice in each cup",
        min_value=1,
        max_value=MAX_DICE,
        initial=USUAL_DICE,
        required=False,
    )

    def __init__(self, campaign: Campaign, joust: Joust, *args: Any, **options: Any) -> None:
        super().__init__(campaign, *args, **options)
        seats = [seat for seat in self.cast.only(joust.jouster_ids).values() if not seat.retired]
        npcs = campaign.npcs.filter(retired=False)
        self.field: list[Jouster] = [*seats, *npcs]
        self.offer("riders", [(rider.subject, str(rider)) for rider in self.field])
        for rider in self.field:
            self.fields[_seed_of(rider)] = forms.IntegerField(
                label=f"Seed of {rider}", min_value=1, max_value=MAX_RIDERS, required=False
            )

    @property
    def rows(self) -> list[tuple[Jouster, forms.BoundField]]:
        return [(rider, self[_seed_of(rider)]) for rider in self.field]

    def clean(self) -> None:
        if self.errors:
            return
        seeded: dict[int, Jouster] = {}
        for rider in self._ticked():
            seed = self.cleaned_data[_seed_of(rider)]
            if seed and seeded.setdefault(seed, rider) != rider:
                self.add_error(_seed_of(rider), f"{seeded[seed]} is seed {seed} too.")
        if seeded and self.cleaned_data["seeding"] is not Seeding.HAND:
            raise forms.ValidationError("Seeds are typed. Draw by hand, or empty their boxes.")

    def entrants(self) -> list[Entrant]:
        """By their seeds, and then as they are listed."""
        said, players = self.cleaned_data, self.campaign.players.in_bulk()
        ticked = sorted(self._ticked(), key=lambda rider: said[_seed_of(rider)] or MAX_RIDERS + 1)
        return [players[rider.pk] if isinstance(rider, Seat) else rider for rider in ticked]

    def conditions(self) -> Conditions:
        said = self.cleaned_data
        return Conditions(said["stake"], said["prize"], said["dice"] or USUAL_DICE)

    def _ticked(self) -> list[Jouster]:
        return [rider for rider in self.field if rider.subject in self.cleaned_data["riders"]]


class WalkoverForm(Form):
    victor = choice(SIDES)


def _seed_of(rider: Jouster) -> str:
    return f"seed_{rider.subject.replace(':', '_')}"
