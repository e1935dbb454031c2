from typing import Any

from django import forms

from campaign.forms.base import Amount, CampaignForm, Form, choice
from campaign.models import Campaign, Player
from campaign.services.cast import Cast, Seat
from jousts.models import Joust
from jousts.rules.bout import Outcome
from jousts.rules.bracket import MAX_RIDERS, Seeding, seeded_by_hand
from jousts.rules.cups import MAX_DICE
from jousts.rules.sides import Side
from jousts.services.knockout_state import Draw
from jousts.services.knockouts import USUAL_DICE, Conditions
from jousts.services.riders import Entrant, Jouster

WALKOVERS = {str(side.value): Outcome(side) for side in Side} | {"neither": Outcome(None)}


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
        self.field = _field_of(self.cast, joust)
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
        ticked = self._ticked()
        for rider in ticked:
            seed = self.cleaned_data[_seed_of(rider)]
            if seed and seeded.setdefault(seed, rider) != rider:
                self.add_error(_seed_of(rider), f"{seeded[seed]} is seed {seed} too.")
            elif seed and seed > len(ticked):
                self.add_error(_seed_of(rider), f"There are only {len(ticked)} riders.")
        if seeded and self.cleaned_data["seeding"] is not Seeding.HAND:
            raise forms.ValidationError("Seeds are typed. Draw by hand, or empty their boxes.")

    def entrants(self) -> list[Entrant]:
        """The top seed first."""
        ticked = {rider.subject: rider for rider in self._ticked()}
        seeds = {subject: self.cleaned_data[_seed_of(rider)] for subject, rider in ticked.items()}
        typed = {subject: seed for subject, seed in seeds.items() if seed}
        return [_entrant(ticked[subject]) for subject in seeded_by_hand(list(ticked), typed)]

    def conditions(self) -> Conditions:
        said = self.cleaned_data
        return Conditions(said["stake"], said["prize"], said["dice"] or USUAL_DICE)

    def _ticked(self) -> list[Jouster]:
        return [rider for rider in self.field if rider.subject in self.cleaned_data["riders"]]


class LateRiderForm(CampaignForm):
    rider = forms.ChoiceField(label="A late rider")
    match = forms.IntegerField(min_value=1, max_value=MAX_RIDERS)

    def __init__(self, campaign: Campaign, joust: Joust, draw: Draw | None, *args: Any) -> None:
        super().__init__(campaign, *args)
        drawn = draw.riders if draw else {}
        self.waiting = {r.subject: r for r in _field_of(self.cast, joust) if r.subject not in drawn}
        self.offer("rider", list(self.waiting.items()))

    def entrant(self) -> Entrant:
        return _entrant(self.waiting[self.cleaned_data["rider"]])


class WalkoverForm(Form):
    victor = choice(WALKOVERS)


def _field_of(cast: Cast, joust: Joust) -> list[Jouster]:
    """All who could be drawn."""
    seats = [seat for seat in cast.only(joust.jouster_ids).values() if not seat.retired]
    return [*seats, *cast.campaign.npcs.filter(retired=False)]


def _entrant(rider: Jouster) -> Entrant:
    return Player.objects.get(pk=rider.pk) if isinstance(rider, Seat) else rider


def _seed_of(rider: Jouster) -> str:
    return f"seed_{rider.subject.replace(':', '_')}"
