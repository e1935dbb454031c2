"""What Control is offered after a verdict: captives, and banners for the landless (B14)."""

from campaign.models import Banner, Battle, Hold, Order, Player
from campaign.rules import names
from campaign.rules.battles import Army
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.services import cast_changes
from campaign.services.actions import Entry, action
from campaign.services.battlefield.fights import Fight
from campaign.services.battlefield.spoils import Spoils, awarded
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Cast, Seat

REFUGE = "Exile’s"


def captives(battlefield: Battlefield, fight: Fight) -> list[Seat]:
    """Those whom a met objective names, unless they have been held or released since."""
    if (spoils := _spoils_of_this_round(battlefield, fight)) is None:
        return []
    holds = Hold.objects.filter(action__gt=fight.battle.verdict.action_id)
    seen_to = set(holds.values_list("player", flat=True))
    named = _named(battlefield.cast, fight, spoils)
    return [seat for seat in named if not seat.held and seat.pk not in seen_to]


def landless(battlefield: Battlefield, fight: Fight) -> list[Seat]:
    """The losers who hold no region, and have no extra banner to go on with."""
    if (spoils := _spoils_of_this_round(battlefield, fight)) is None:
        return []
    extra = Banner.objects.filter(campaign=battlefield.cast.campaign, withdrawal=None)
    provided_for = {land.holder_id for land in battlefield.cast.lands.values()}
    provided_for |= set(extra.values_list("granted_to", flat=True))
    losers = [one.seat for one in fight.fighters.values() if one.army is not spoils.victor]
    return [seat for seat in losers if seat.pk not in provided_for and not seat.retired]


@action(Kind.CAST)
def hold_captive(entry: Entry, battle: Battle, player: Player) -> None:
    battlefield, fight = _after(entry, battle)
    if (seat := entry.seat(player)) not in captives(battlefield, fight):
        raise Refusal(f"{seat} is already held, or no objective that was met names them.")
    cast_changes.add_hold(entry, seat, _captivity(fight.order))
    entry.log(f"{seat} is held: {_captivity(fight.order)}.")


@action(Kind.BANNER)
def grant_banner(entry: Entry, battle: Battle, player: Player) -> None:
    battlefield, fight = _after(entry, battle)
    if (seat := entry.seat(player)) not in landless(battlefield, fight):
        raise Refusal(f"{seat} has land or an extra banner, or did not lose this battle.")
    banner = entry.add(Banner, campaign=entry.campaign, granted_to=player, name=REFUGE)
    entry.changes(banner, seat)
    entry.log(f"{seat} has no land left, and was granted the {banner}.")


def tell_of_what_stays(entry: Entry, fight: Fight, spoils: Spoils | None) -> None:
    """After a verdict is put right. Its holds and banners were Control's own acts, so stand."""
    after = {"action__about": fight.battle.subject}
    still_named = _named(entry.cast, fight, spoils) if spoils else []
    for hold in Hold.objects.filter(**after):
        seat = entry.cast.seats[hold.player_id]
        if seat.held == hold.reason and seat not in still_named:
            entry.tell_control(f"{seat} is still held for this battle, until you release them.")
    holders = {land.holder_id for land in entry.cast.lands.values()}
    for banner in Banner.objects.filter(withdrawal=None, granted_to__in=holders, **after):
        owner = entry.cast.seat(banner.granted_to_id)
        entry.tell_control(f"{owner} has land again, and keeps the {banner} until you withdraw it.")


def _after(entry: Entry, battle: Battle) -> tuple[Battlefield, Fight]:
    battlefield = Battlefield(entry.cast, entry.today)
    if (fight := battlefield.fights.get(battle.pk)) is None:
        raise Refusal("That battle is void, or was in an earlier round.", clause="B14")
    entry.is_about(battle)
    return battlefield, fight


def _spoils_of_this_round(battlefield: Battlefield, fight: Fight) -> Spoils | None:
    result = fight.battle.result
    if result is None or fight.battle.pk not in battlefield.fights or battlefield.today.ended:
        return None
    return awarded(fight, result, battlefield.cast)


def _named(cast: Cast, fight: Fight, spoils: Spoils) -> list[Seat]:
    """An objective that names an attacker, such as to rescue them, is not to take them."""
    met = "; ".join(words for n, words in enumerate(fight.order.objectives) if n in spoils.met)
    found = names.mentioned(met, [seat.name for seat in cast.playing]) if met else set()
    attackers = [fighter.seat for fighter in fight.sides[Army.ATTACK].fighters]
    return [seat for seat in cast.playing if seat.name in found and seat not in attackers]


def _captivity(order: Order) -> str:
    return f"captured at {order.region}"
