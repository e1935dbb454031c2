from random import Random

from campaign.models import Region
from campaign.rules.banners import Custody
from campaign.rules.battles import Army
from campaign.services.actions import Actor
from campaign.services.battlefield import banners, battles, orders
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Cast
from campaign.services.today import Today


class War:
    """A battle a round: an attack on a jouster's land, with a banner that another has lent."""

    def __init__(self, control: Actor, chance: Random) -> None:
        self.control = control
        self.chance = chance
        self.players = control.campaign.players.in_bulk()

    def plan(self) -> None:
        battlefield = self._battlefield()
        free = [seat for seat in battlefield.cast.playing if seat.pk not in battlefield.occupied]
        if not free:
            return
        leader = self.chance.choice(free)
        party = [seat for seat in free if seat.house == leader.house]
        theirs = [b for b in battlefield.banners.values() if b.owner.pk in battlefield.occupied]
        lent = [b for b in theirs if b.owner.allied_with(leader)][:1]
        foes = [b for b in theirs if b not in lent and b.owner.house != leader.house]
        loans = [(b, Custody.LENT) for b in lent] + [(b, Custody.MINDED) for b in foes[1:2]]
        for banner, custody in loans:
            lender, carrier = self.players[banner.owner.pk], self.players[leader.pk]
            banners.entrust(self.control, lender, [banner.banner], carrier, custody)
        if foes and (target := foes[0].banner.region):
            own = [b for b in battlefield.banners.values() if b.owner in party]
            attackers = [self.players[seat.pk] for seat in party]
            flying = [b.banner for b in (*own, *lent)]
            orders.order(self.control, target, leader.house, attackers, flying, "By the window")

    def targets(self) -> list[Region]:
        return [fight.order.region for fight in self._battlefield().fights.values()]

    def fight(self) -> None:
        battlefield = self._battlefield()
        for pk, fight in battlefield.fights.items():
            [holder] = (fighter.seat for fighter in fight.summoned)
            kept = [
                b.banner
                for b in battlefield.banners_of[holder.pk]
                if b.carrier == holder and b.is_free
            ]
            orders.join(self.control, fight.battle, Army.DEFENCE, [self.players[holder.pk]], kept)
            for player in fight.fighters:
                battles.mark_present(self.control, fight.battle, self.players[player])
            attack, defence = self._battlefield().fights[pk].sides
            winners = attack if attack.points > defence.points else defence
            champion = self.players[winners.fighters[0].seat.pk]
            battles.close(self.control, fight.battle, winners.army, {champion: 2}, champion)

    def _battlefield(self) -> Battlefield:
        return Battlefield(Cast(self.control.campaign), Today.of(self.control.campaign))
