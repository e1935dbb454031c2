"""A practice campaign as busy as a real one: python -m tests.bench.day PLAYERS ROUNDS

The `demo` command rides four bouts a round at any size. Here every player sends papers, a third
joust, and riders challenge and score by phone. With 300 players, eight rounds come to nearly 9,000
actions and 115 bouts.
"""

import os
import sys
from unittest.mock import patch

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.config.settings"
django.setup()

from campaign.hall import demo  # noqa: E402
from campaign.hall.demo.rehearsal import Rehearsal  # noqa: E402
from campaign.hall.storage import schema  # noqa: E402
from campaign.rules.tokens import Tokens  # noqa: E402
from campaign.services import gifts, papers  # noqa: E402
from campaign.services.battlefield.state import Battlefield  # noqa: E402
from campaign.services.today import Today  # noqa: E402
from jousts.models import Bout, Challenge  # noqa: E402
from jousts.rules.bout import Format  # noqa: E402
from jousts.rules.cups import Claim  # noqa: E402
from jousts.rules.sides import Side  # noqa: E402
from jousts.services import challenges, cups, queue, replies, scorekeeping  # noqa: E402
from jousts.services.cup_state import cups_of  # noqa: E402
from jousts.services.round_jousts import RoundJousts  # noqa: E402

PLAYERS_A_BOUT = 30


class BusyDay(Rehearsal):
    def _through_day_break(self, format_, *, leave_duels=False):
        super()._through_day_break(format_, leave_duels=leave_duels)
        [joust] = RoundJousts(Today.of(self.campaign).round).jousts
        battlefield = Battlefield.of(self.campaign)
        regions = [land.region for land in battlefield.cast.lands.values()]
        for pk, player in self.players.items():
            if pk in battlefield.occupied or battlefield.parts[pk]:
                continue
            phone = self._phone(player)
            if self.chance.random() < 1 / 3:
                papers.travel(phone, player, joust.notice.venue)
                replies.attend(phone, joust, [player])
            else:
                replies.decline(phone, joust, [player])
                papers.travel(phone, player, self.chance.choice(regions))

    def _bout_for_land(self):
        super()._bout_for_land()
        able = list(self._able_riders())
        self.chance.shuffle(able)
        pairs = list(zip(able[::2], able[1::2], strict=False))
        ridden = len(self.players) // PLAYERS_A_BOUT
        for nth, riders in enumerate(pairs[: 3 * ridden]):
            sent = challenges.issue(self._phone(riders[0]), *riders, 1)
            challenge = Challenge.objects.get(pk=sent.about_id)
            if nth < ridden:
                challenges.answer(self._phone(riders[1]), challenge, Tokens(1))
                self._ride_by_phone(challenge, riders)
            else:
                challenges.back_out(self._phone(riders[0]), challenge, Side.CHALLENGER)
                gifts.give(self._phone(riders[0]), *riders, Tokens(1))

    def _ride_by_phone(self, challenge, riders):
        sure = demo.Actor(self.campaign, self.control.name, is_sure=True)
        bout = Bout.objects.get(
            pk=queue.open_bout(sure, challenge, riders_keep_score=True).about_id
        )
        if bout.format == Format.TILT:
            scorekeeping.hand_over(self.control, bout, to_riders=False)
            self._ride(bout)
            return
        while (state := cups_of(bout)).victor is None:
            for side in Side:
                cups.seal(self._phone(riders[side]), bout, side, state.number, Claim(1, 4))
            for side in Side:
                showing = self.chance.randint(0, 1)
                cups.say_count(self._phone(riders[side]), bout, side, state.number, showing)
        scorekeeping.confirm(self.control, bout, state.victor)


if __name__ == "__main__":
    players, rounds = map(int, sys.argv[1:])
    schema.upgrade()
    with patch.object(demo, "Rehearsal", BusyDay):
        demo.make(players=players, rounds=rounds)
