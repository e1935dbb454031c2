"""Finding lines of history."""

from campaign.models import Player, Purse
from campaign.models.history import ActionQuerySet
from jousts.models import Bout, Rider


def of_player(actions: ActionQuerySet, player: Player) -> ActionQuerySet:
    """A pass lists only its bout, so a player's bouts count as theirs too."""
    bouts = Rider.objects.filter(player=player).values_list("bout", flat=True)
    subjects = [player.subject, Purse.subject_for(player.purse_id), *map(Bout.subject_for, bouts)]
    return actions.concerning(*subjects) | actions.filter(about=player.subject)
