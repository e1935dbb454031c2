"""Forms that open on a result as it was recorded, and give what it should have been."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.base import Amount, CampaignForm, Form, one, reason, tokens
from campaign.forms.purses import GiftFields
from campaign.forms.setup import CessionForm
from campaign.forms.verdicts import SpoilsForm, VictorForm
from campaign.models import Battle, Player, Region, Settlement
from campaign.rules.tokens import MAX_AT_ONCE
from campaign.services import awards, gifts, hand_overs, ledger
from campaign.services.battlefield import spoils
from campaign.services.battlefield.fights import closed
from campaign.services.battlefield.spoils import Spoils

NOBODY = "nobody"


class WhyForm(Form):
    why = reason("Why it is being put right", initial="Entered wrongly")


class PutRightForm(WhyForm, CampaignForm):
    # Whoever has retired since may still have been part of it.
    offers_the_retired = True

    def __init__(self, result: Settlement, data: QueryDict | None = None) -> None:
        super().__init__(result.campaign, data)
        self.result = result
        self.initial = self.as_recorded()

    def as_recorded(self) -> dict[str, Any]:
        """Each field's value. This may also add the fields that only this result has."""
        return {}

    def suppose(self, picked: QueryDict) -> None:
        """The page asks for itself again as Control picks something that other fields follow."""

    def as_it_should_be(self) -> object:
        """What the service for this kind of result takes."""
        return None


def _change(label: str) -> Amount:
    return Amount(label=label, min_value=-MAX_AT_ONCE)


class AwardPutRight(PutRightForm):
    purses = forms.TypedMultipleChoiceField(
        label="Given to", coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    also = forms.TypedChoiceField(label="And also to", coerce=int, required=False)
    renown = _change("Renown to each")
    infamy = _change("Infamy to each")
    words = reason("What it was for")

    def as_recorded(self) -> dict[str, Any]:
        award, owners = awards.as_recorded(self.result, self.cast), ledger.purse_owners(self.cast)
        others = [(pk, name) for pk, name in owners.items() if pk not in award.purse_ids]
        self.offer("purses", [(pk, owners[pk]) for pk in award.purse_ids])
        self.offer("also", [("", "Nobody else"), *others])
        return {"purses": award.purse_ids, "words": award.words, **vars(award.tokens)}

    def clean(self) -> None:
        said = self.cleaned_data
        if not (self.errors or said["purses"] or said["also"]):
            self.add_error("purses", "Tick at least one, or make the award void.")
        if not (self.errors or tokens(said)):
            self.add_error("renown", "Enter some renown or infamy, or make the award void.")

    def as_it_should_be(self) -> awards.Award:
        said = self.cleaned_data
        purse_ids = [*said["purses"], *filter(None, [said["also"]])]
        return awards.Award(purse_ids, tokens(said), said["words"])


class GiftPutRight(PutRightForm, GiftFields):
    giver = one(Player, label="From")

    def as_recorded(self) -> dict[str, Any]:
        gift = gifts.as_recorded(self.result, self.cast)
        people = {"giver": gift.giver.pk, "receiver": gift.receiver.pk}
        return {**people, "words": gift.words, **vars(gift.tokens)}

    def as_it_should_be(self) -> gifts.Gift:
        said, seats = self.cleaned_data, self.cast.seats
        giver, receiver = seats[said["giver"].pk], seats[said["receiver"].pk]
        return gifts.Gift(giver, receiver, tokens(said), said["words"])


class HandOverPutRight(PutRightForm, CessionForm):
    region = one(Region)

    def as_recorded(self) -> dict[str, Any]:
        return vars(hand_overs.as_recorded(self.result))

    def as_it_should_be(self) -> hand_overs.Cession:
        return self.cession(self.cleaned_data["region"])


class BattlePutRight(PutRightForm, SpoilsForm):
    holder = forms.ChoiceField(label="Holder afterwards", required=False)

    def as_recorded(self) -> dict[str, Any]:
        self.fight = closed(Battle.objects.whole().get(results=self.result), self.cast)
        self.held_by = spoils.holder_before(self.fight, self.cast)
        self.ask_about(self.fight)
        unchanged = f"Whoever held it before ({self.cast.seat(self.held_by) or 'nobody'})"
        self.offer("holder", [("", unchanged), (NOBODY, "Nobody"), *self.players_by_house()])
        return self._filled_in(spoils.awarded(self.fight, self.result.before_any_void(), self.cast))

    def suppose(self, picked: QueryDict) -> None:
        """Fill in the usual spoils, if that is not the victor that was recorded."""
        chosen = VictorForm(self.campaign, picked)
        if (
            chosen.is_valid()
            and (victor := chosen.cleaned_data["victor"]) != self.initial["victor"]
        ):
            usual = spoils.usual(self.fight, self.cast, victor, self.held_by)
            self.initial = self._filled_in(usual)

    def as_it_should_be(self) -> Spoils:
        victor, holder, met = (self.cleaned_data[name] for name in ("victor", "holder", "met"))
        if not holder:
            return Spoils(victor, self.held_by, self.renown(), leaves_the_land=True, met=met)
        return Spoils(victor, None if holder == NOBODY else int(holder), self.renown(), met=met)

    def _filled_in(self, awarded: Spoils) -> dict[str, Any]:
        holder = "" if awarded.leaves_the_land else awarded.holder_id or NOBODY
        return self.filled_in(awarded) | {"holder": holder}
