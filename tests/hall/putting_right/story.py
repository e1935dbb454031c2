"""One game, told twice: with mistakes that are put right later, and with none."""

from collections import defaultdict
from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random

from campaign.hall import phases
from campaign.models import Action
from campaign.rules.tokens import Tokens
from campaign.services import awards
from jousts.services import replies
from tests.game import Game
from tests.hall.putting_right.deeds import (
    Attack,
    Deed,
    Final,
    Present,
    Quarrel,
    Reward,
    Ride,
    Treaty,
)

ROUNDS = 3
DEEDS_A_ROUND = 7
LEFT_OUT_A_ROUND = 2
MAKERS = (
    *(Ride.any, Ride.for_land, Ride.for_land, Attack.any, Attack.any, Attack.any),
    *(Treaty.any, Reward.any, Present.any, Quarrel.any),
)
# Different screens show at each of these.
ENDINGS = ("high_noon", "gloaming", "dawn", "ended")


class Mistake(Enum):
    NONE = auto()
    MISWRITTEN = auto()
    NEVER_HAPPENED = auto()
    LEFT_OUT = auto()


@dataclass
class Scene:
    round_number: int
    deed: Deed
    mistake: Mistake
    # Control could not play it live, since the record had the wrong holder. Or it was left out.
    is_from_paper: bool
    # Whatever recorded its result, in the game that is being played.
    action: Action | None = None


class Table(Game):
    """Everyone jousts and fights, so every objection is overruled."""

    def __init__(self, game):
        super().__init__(game.campaign, game.control.account)
        self.control = self.sure = replace(self.sure, waivers=AnyReason())
        self.people = list(self.campaign.players.order_by("pk"))
        self.jousts = {}
        # So that a wrong stake gives the cups no more dice than the right one.
        self.rule(most_dice=2)
        awards.award(self.control, self.people, Tokens(100, 100), "A war chest")

    def open_round(self):
        self.advance_to("dawn")
        joust = self.jousts[self.today.number] = self.announce()
        replies.attend(self.control, joust, self.people[1:])
        self.advance_to("high_noon")

    def finish(self, ending):
        if ending == "ended":
            phases.end(self.control)
        elif ending != "high_noon":
            self.advance_to(ending)

    def perform(self, scene, deed):
        scene.action = (
            deed.enter_late(self, self.campaign.rounds.get(number=scene.round_number))
            if scene.is_from_paper
            else deed.record(self)
        )


class AnyReason(dict):
    def get(self, code):
        return "Control's ruling"


class Story:
    def __init__(self, seed):
        self.chance = Random(seed)
        self.ending = ENDINGS[seed % len(ENDINGS)]
        self.scenes = []

    def play_with_mistakes(self, game):
        """This makes the story up as it goes. Control puts things right at random moments."""
        table, to_mend = Table(game), []
        # Who really holds each. There are few, so that each changes hands several times.
        self.holders = {table.saltmarsh: table.soren, table.region("Oakmoor"): table.osric}
        for number in range(1, ROUNDS + 1):
            table.open_round()
            makers = self.chance.choices(MAKERS, k=DEEDS_A_ROUND + LEFT_OUT_A_ROUND)
            makers[self.chance.randrange(len(makers))] = Final.any
            for maker in makers[:DEEDS_A_ROUND]:
                mistake = self.chance.choices(list(Mistake)[:3], weights=(3, 4, 2))[0]
                to_mend += self._play(table, number, maker, mistake)
                if to_mend and self.chance.random() < 0.15:
                    self._mend_one(table, to_mend)
            # A late entry goes last in its round, so those left out are the round's last.
            for maker in makers[DEEDS_A_ROUND:]:
                to_mend += self._play(table, number, maker, Mistake.LEFT_OUT)
        table.finish(self.ending)
        while to_mend:
            self._mend_one(table, to_mend)
        return table

    def play_rightly(self, game):
        table, by_round = Table(game), defaultdict(list)
        for scene in self.scenes:
            by_round[scene.round_number].append(scene)
        for scenes in by_round.values():
            table.open_round()
            for scene in scenes:
                scene.deed.prepare(table)
                if scene.mistake is not Mistake.NEVER_HAPPENED:
                    table.perform(scene, scene.deed)
        table.finish(self.ending)
        return table

    def _play(self, table, number, maker, mistake):
        """Returns the scene, if it will need mending."""
        deed, written = self._invent(table, maker, mistake)
        on_record = all(table.holder(one) == by.name for one, by in deed.relies_on().items())
        scene = Scene(number, deed, mistake, mistake is Mistake.LEFT_OUT or not on_record)
        self.scenes.append(scene)
        deed.prepare(table)
        if mistake is not Mistake.LEFT_OUT:
            table.perform(scene, written)
        if mistake is not Mistake.NEVER_HAPPENED:
            self.holders |= deed.gives()
        return [] if mistake is Mistake.NONE else [scene]

    def _invent(self, table, maker, mistake):
        """What happens, and what is written down. Nobody is given what is on record as theirs."""
        while True:
            deed = written = maker(self.chance, table.people, self.holders)
            if mistake is Mistake.MISWRITTEN:
                written = deed.miswritten(self.chance, table.people)
            if all(table.holder(region) != to.name for region, to in written.gives().items()):
                return deed, written

    def _mend_one(self, table, to_mend):
        scene = self.chance.choice(to_mend)
        if scene.mistake is Mistake.LEFT_OUT:
            # Those of one round are entered in the order that they happened.
            alike = (scene.round_number, scene.mistake)
            scene = next(one for one in to_mend if (one.round_number, one.mistake) == alike)
            table.perform(scene, scene.deed)
        elif scene.mistake is Mistake.NEVER_HAPPENED:
            table.put_right(scene.action, scene.deed.nothing)
        else:
            # Control sometimes gets it wrong again on the way.
            if self.chance.random() < 0.2:
                table.put_right(
                    scene.action, scene.deed.miswritten(self.chance, table.people).terms
                )
            table.put_right(scene.action, scene.deed.terms)
        to_mend[:] = [one for one in to_mend if one is not scene]
