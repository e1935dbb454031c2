from campaign.hall.daybreak.forms import Destination
from campaign.models import Action, Player
from campaign.services import papers
from campaign.services.actions import Actor
from jousts.services import replies


def travel(by: Actor, player: Player, to: Destination) -> Action:
    service = replies.travel_and_attend if to.is_attending else papers.travel
    return service(by, player, to.region)
