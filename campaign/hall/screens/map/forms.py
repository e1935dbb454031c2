from django import forms

from campaign.forms.base import CampaignForm, Form, one
from campaign.hall.realm import pictures
from campaign.models import Region


def _percent(label: str) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=0, max_value=100)


class PlacingForm(CampaignForm):
    region = one(Region)
    across = _percent("Across, in %")
    down = _percent("Down, in %")


class BorderForm(CampaignForm):
    region = one(Region)
    neighbour = one(Region, label="Its neighbour")
    deed = forms.ChoiceField(choices={"join": "Join", "part": "Part"})


class PictureForm(Form):
    picture = forms.FileField(
        label="A picture of your map",
        help_text=pictures.LIMITS,
        error_messages={"required": "Choose a picture.", "empty": "That file is empty."},
        widget=forms.FileInput(
            {
                "accept": "image/png,image/jpeg,image/webp",
                # So that the page can refuse it without waiting to send it.
                "data-most-bytes": pictures.MAX_BYTES,
                "data-too-heavy": pictures.TOO_HEAVY,
            }
        ),
    )
