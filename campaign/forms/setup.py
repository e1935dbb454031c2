from typing import Any

from django import forms

from campaign.forms.base import CampaignForm, Form, LateEntryForm, one, reason
from campaign.forms.messages import PlainlyWorded
from campaign.models import Alliance, Campaign, House, Named, Player, Region
from campaign.models.fields import NAME_LENGTH, choices
from campaign.rules.heraldry import Ordinary, Tincture
from campaign.rules.wording import counted
from campaign.services.hand_overs import Cession


def _name(label: str = "Name") -> forms.CharField:
    return forms.CharField(label=label, max_length=NAME_LENGTH)


def _person(note: str = "Leave it empty for a seat that is not yet cast.") -> forms.CharField:
    return forms.CharField(
        label="Played by",
        max_length=NAME_LENGTH,
        required=False,
        help_text=note,
    )


class NewCampaignForm(Form):
    name = _name("Name of the new campaign")


class SettingsForm(PlainlyWorded, forms.ModelForm[Campaign]):
    for_everyone = forms.BooleanField(required=False)

    class Meta:
        model = Campaign
        fields = [
            "name",
            "planned_rounds",
            "dawn_minutes",
            "day_break_minutes",
            "high_noon_minutes",
            "gloaming_minutes",
            "opening_renown",
            "opening_infamy",
            "for_everyone",
            "seconds_per_pass",
            "gifts_by_phone",
            "standings_hidden",
        ]
        help_texts = {
            "standings_hidden": "Takes the ranks, charts and winners off phones and the Herald. "
            "Results stay public, so a keen player can still add up most scores."
        }

    def offer_to(self, seated: int, *, differing: int) -> None:
        """Ticked, unless some were left with other tokens, which may have been meant."""
        field = self.fields["for_everyone"]
        field.label = f"Apply these to the {counted(seated, 'player')} already seated, too"
        field.initial = not differing
        if differing:
            field.help_text = (
                f"{counted(differing, 'player')} opened with other tokens. "
                "Change one token, and only that is applied. Change neither, and both are."
            )


class NameForm(CampaignForm):
    name = _name()


class HouseForm(NameForm):
    field = forms.ChoiceField(label="Shield colour", choices=choices(Tincture))
    charge = forms.ChoiceField(label="Second colour", choices=choices(Tincture))
    ordinary = forms.ChoiceField(label="Shape", choices=choices(Ordinary))

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if "field" in cleaned and cleaned["field"] == cleaned.get("charge"):
            self.add_error("charge", "Choose two different colours, or the shape will not show.")
        return cleaned


class PlayerForm(CampaignForm):
    name = _name("Character")
    role = forms.CharField(
        max_length=NAME_LENGTH,
        required=False,
        help_text="Such as Spymaster. It is printed on their card.",
    )
    person = _person("To mend a spelling. For a different person, use Recast.")


class NewPlayerForm(CampaignForm):
    name = _name("Character")
    person = _person()
    house = one(House)
    alliance = one(Alliance, required=False, empty_label="None")


class HolderForm(CampaignForm):
    holder = one(Player, required=False, empty_label="Nobody")


class CessionForm(HolderForm):
    words = reason("Why it is handed over", help_text="The hall is told this.")
    with_banner = forms.BooleanField(
        label="Its banner goes too, at once",
        required=False,
        help_text="Otherwise it follows when the round ends.",
    )

    def cession(self, region: Region) -> Cession:
        said = self.cleaned_data
        return Cession(region, said["holder"], said["words"], said["with_banner"])


class HandOverForm(CessionForm, LateEntryForm):
    field_order = ["holder", "words", "with_banner"]


class NewRegionForm(HolderForm):
    name = _name()
    home = one(
        House,
        label="Home House",
        required=False,
        empty_label="None: it is neutral land",
        help_text="Play never changes this.",
    )

    field_order = ["name", "home", "holder"]


class MembershipForm(CampaignForm):
    house = one(House)


class RehouseForm(CampaignForm):
    house = one(House, label="The right House", error_messages={"required": "Choose a House."})


class AllegianceForm(CampaignForm):
    alliance = one(Alliance, required=False, empty_label="None")


class HoldForm(CampaignForm):
    reason = reason("Why (captive, duelling, absent…)")


class RecastForm(CampaignForm):
    person = _person()


EDIT_FORMS: dict[type[Named], type[CampaignForm]] = {
    Player: PlayerForm,
    House: HouseForm,
    Alliance: NameForm,
    Region: NameForm,
}
