from random import Random

from campaign.hall.demo import names
from campaign.models import Player, Region
from campaign.rules.banners import Custody
from campaign.rules.battles import Army
from campaign.rules.dispatches import Sort
from campaign.services import dispatches, papers
from campaign.services.actions import Actor
from campaign.services.battlefield import banners, battles, orders, sides, verdicts
from campaign.services.battlefield.orders import Plan
from campaign.services.battlefield.spoils import Spoils
from campaign.services.battlefield.state import Battlefield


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
            plan = Plan(
                target, leader.house, "By the window", base=own[0].banner.region if own else None
            )
            orders.order(self.control, plan, attackers, flying)
            self._hand_in_papers(plan, attackers)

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
            sides.join(self.control, fight.battle, Army.DEFENCE, [self.players[holder.pk]], kept)
            battles.mark_came(self.control, fight.battle, [self.players[holder.pk]], came=True)
            attack, defence = self._battlefield().fights[pk].sides
            winners = attack if attack.points > defence.points else defence
            champion = winners.fighters[0].seat.pk
            verdicts.close(
                self.control, fight.battle, Spoils(winners.army, champion, {champion: 2})
            )

    def fill_the_inbox(self) -> None:
        """An order and a note, from players who are neither jousting nor attacking."""
        battlefield = self._battlefield()
        idle = [
            s
            for s in battlefield.cast.playing
            if s.pk not in battlefield.occupied and not battlefield.parts[s.pk]
        ]
        foreign = [
            pk
            for pk, land in battlefield.cast.lands.items()
            if idle and land.region.home_id != idle[0].house.pk
        ]
        if not foreign:
            return
        sender = idle[0]
        phone = Actor(self.control.campaign, sender.name, player_id=sender.pk)
        order = {
            "region": [str(foreign[-1])],
            "house": [str(sender.house.pk)],
            "players": [str(sender.pk)],
            "banners": [str(one.banner.pk) for one in battlefield.free_banners(sender)],
        }
        dispatches.send(phone, self.players[sender.pk], Sort.ORDER, order)
        dispatches.send(phone, self.players[sender.pk], Sort.NOTE, {"words": names.GAMBIT})

    def _hand_in_papers(self, plan: Plan, attackers: list[Player]) -> None:
        """They gather at the base, but for one who stays at home."""
        if plan.base:
            for player in attackers[:-1] or attackers:
                papers.travel(self.control, player, plan.base)

    def _battlefield(self) -> Battlefield:
        return Battlefield.of(self.control.campaign)
