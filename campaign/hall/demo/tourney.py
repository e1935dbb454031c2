from collections.abc import Iterable
from random import Random

from campaign.hall.demo import names
from campaign.models import Player
from campaign.rules.tokens import Tokens
from campaign.services.actions import Actor
from jousts.models import Bout, PlayerSheet, TiltEntry
from jousts.rules.sides import Side
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.sheet import Sheet
from jousts.services import sheets, tilts, wagers


class Tourney:
    """The tilts of a rehearsal, their riders' sheets, and an NPC to ride against."""

    def __init__(self, control: Actor, chance: Random) -> None:
        self.control = control
        self.chance = chance

    def equip(self, players: Iterable[Player]) -> None:
        for player in players:
            if not PlayerSheet.objects.filter(player=player).exists():
                sheets.write(self.control, player, self._sheet(player.name))

    def meet_the_stranger(self, player: Player) -> None:
        npcs = self.control.campaign.npcs
        if not npcs.exists():
            sheets.add_npc(self.control, self._sheet(names.STRANGER))
        bout = Bout.objects.get(pk=wagers.challenge(self.control, player, npcs.get(), 1).about_id)
        wagers.answer(self.control, bout, Tokens(1))
        self.ride(bout)

    def ride(self, bout: Bout) -> None:
        number = 0
        while not bout.results.exists():
            number += 1
            for side in Side:
                tilts.seal(self.control, bout, side, number, self.chance.choice(list(Manoeuvre)))
            step = TiltEntry.objects.filter(bout=bout).count()
            tilts.roll(self.control, bout, step=step, whole_pass=True, chance=self.chance)

    def _sheet(self, name: str) -> Sheet:
        between = self.chance.randint
        return Sheet(
            name=name,
            fighting=between(4, 5),
            spears=between(0, 3),
            animal_handling=between(3, 4),
            ride=between(0, 2),
            endurance=between(3, 5),
            strength=between(0, 2),
            armour=between(5, 9),
        )
