"""A practice campaign with Control at the laptop, and no waiting for its players."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from campaign.hall import phases
from campaign.hall.live.state import CampaignState
from campaign.hall.practice.hall import PracticeHall
from campaign.models import Campaign
from campaign.rules.tokens import Tokens
from campaign.services import clock, setup
from campaign.services.cast import Cast
from jousts.models import Bout, Joust
from jousts.services import hosting, scorekeeping, wagers
from jousts.services.proclamations import Terms
from tests.taps import device_of

LONG_ENOUGH = timedelta(minutes=1)


class Practice:
    def __init__(self, campaign, account):
        self.campaign = campaign
        self.control = replace(setup.control(campaign, account), device=device_of(account))
        self.hall = PracticeHall(campaign.pk)
        # Ashgrove's, who host in the first round. Isolde, the first, speaks for them.
        self.hosts = sorted(campaign.players.order_by("pk")[:4], key=str)

    @property
    def state(self):
        return CampaignState(Campaign.objects.get(pk=self.campaign.pk))

    def play(self):
        """One move, if anybody has one to make."""
        return self.hall.play(timezone.now() + LONG_ENOUGH)

    def play_at(self, seconds, after):
        return self.hall.play(after.at + timedelta(seconds=seconds))

    def play_out(self):
        """Until they are all waiting for Control."""
        return list(iter(self.play, None))

    def start(self):
        return clock.start(self.control)

    def advance(self):
        return phases.advance(self.control, self.state.today.phase.pk)

    def announce(self, **changes):
        house = Cast(self.campaign).seats[self.hosts[0].pk].house
        venue = self.campaign.regions.filter(home=house).first()
        terms = Terms(house, venue, self.hosts, everyone=True, **changes)
        return Joust.objects.get(pk=hosting.announce(self.control, terms).about_id)

    def to_a_bout(self, **changes):
        """Between two of the hosts, who keep its score. The other two are not there."""
        self.hosts = self.hosts[:2]
        self.announce(**changes)
        self.advance()
        self.advance()
        bout = Bout.objects.get(pk=wagers.challenge(self.control, *self.hosts, 1).about_id)
        wagers.answer(self.control, bout, Tokens(1))
        return scorekeeping.hand_over(self.control, bout, to_riders=True)
