"""Tilts and knock-outs, which most campaigns never use. Screens leave them out until wanted."""

from campaign.models import Campaign
from jousts.models import Knockout, Notice, PlayerSheet, Rulings
from jousts.rules.bout import Format


def has_tilts(campaign: Campaign) -> bool:
    """They are switched on, or have been used."""
    return (
        Rulings.of(campaign).offers_tilts
        or campaign.npcs.exists()
        or PlayerSheet.objects.filter(player__campaign=campaign).exists()
        or Notice.objects.filter(joust__campaign=campaign, format=Format.TILT).exists()
    )


def has_knockouts(campaign: Campaign) -> bool:
    """They are switched on, or have been used."""
    drawn = Knockout.objects.filter(joust__campaign=campaign)
    return Rulings.of(campaign).offers_knockouts or drawn.exists()
