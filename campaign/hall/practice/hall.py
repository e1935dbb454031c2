"""Which practice player moves next, and when.

All of it follows from what is stored, so it carries on after a restart or an undo, and server
processes that share a database agree on it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction

from campaign.hall.live.state import CampaignState
from campaign.hall.practice import before_noon, riding, wagering
from campaign.hall.practice.players import Move, PracticePlayer
from campaign.models import Action, Campaign, Dispatch
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.services.actions import Actor
from campaign.services.presence import phones
from campaign.services.snapshot import snapshot

# A move can stand in the way of undoing what it responds to, so Control has time to see a slip.
SECONDS_TO_UNDO = 8
# Any move at all stops a phase change being undone, and one undo is often followed by another.
SECONDS_OF_STILLNESS: dict[str, int] = {Kind.PHASE: SECONDS_TO_UNDO, Kind.UNDO: 15}
SECONDS_AFTER_A_REFUSAL = 30


@dataclass(frozen=True)
class Intentions:
    """What the players mean to do, as of one revision."""

    campaign: Campaign
    latest: Action
    is_clock_running: bool
    player_ids: set[int]
    moves: list[Move]

    @classmethod
    def of(cls, campaign: Campaign) -> "Intentions":
        state, latest = CampaignState(campaign), campaign.actions.latest("pk")
        in_play = state.today.in_play
        return cls(
            campaign,
            latest,
            is_clock_running=in_play and state.today.clock().running,
            player_ids={seat.pk for seat in state.cast.playing},
            moves=list(_moves(state, latest)) if in_play else [],
        )


class PracticeHall:
    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        # False once it is known to be a real campaign, which never becomes a practice one.
        self.may_play = True
        self.intentions: Intentions | None = None
        # When each was last refused, by its player's id and its name.
        self.refused: dict[tuple[int, str], datetime] = {}

    def play(self, now: datetime) -> Action | None:
        """Make one move, if any is due."""
        with snapshot():
            campaign = Campaign.objects.filter(pk=self.campaign_id).first()
            if campaign is None or not campaign.plays_itself:
                self.may_play = False
                phones.imagined.pop(self.campaign_id, None)
                return None
            if self.intentions is None or self.intentions.campaign.revision != campaign.revision:
                self.intentions = Intentions.of(campaign)
            # Signing in is no action, so it is looked for every time.
            claimed = set(campaign.players.exclude(signed_in=None).values_list("pk", flat=True))
        intentions = self.intentions
        ours = intentions.player_ids - claimed - phones.in_real_hands()
        quiet = {move.player.pk for move in intentions.moves if move.is_after_a_silence}
        phones.imagined[campaign.pk] = intentions.player_ids - claimed - quiet

        stillness = SECONDS_OF_STILLNESS.get(intentions.latest.kind, 0)
        if not intentions.is_clock_running or not _has_passed(stillness, intentions.latest.at, now):
            return None
        due = [one for one in intentions.moves if one.player.pk in ours and self._is_due(one, now)]
        if not due:
            return None
        return self._make(min(due, key=lambda move: (move.cue.pk, move.seconds)), campaign, now)

    def _is_due(self, move: Move, now: datetime) -> bool:
        refused_at = self.refused.get((move.player.pk, move.name))
        if refused_at and not _has_passed(SECONDS_AFTER_A_REFUSAL, refused_at, now):
            return False
        is_after_control = move.cue.account_id is not None
        seconds = move.seconds + (SECONDS_TO_UNDO if is_after_control else 0)
        return _has_passed(seconds, move.cue.at, now)

    def _make(self, move: Move, seen: Campaign, now: datetime) -> Action | None:
        phone = Actor(seen, move.player.name, player_id=move.player.pk)
        try:
            with transaction.atomic():
                # Since we looked, Control may have paused, or another process made this move.
                unchanged = Campaign.objects.filter(pk=seen.pk, revision=seen.revision)
                return move.deed(phone) if unchanged.select_for_update() else None
        except Refusal:
            self.refused[move.player.pk, move.name] = now
            return None


def _moves(state: CampaignState, latest: Action) -> Iterator[Move]:
    players = state.campaign.players.in_bulk()
    everyone = [PracticePlayer(state, seat, players[seat.pk]) for seat in state.cast.playing]
    if state.today.keeps_secrets:
        sent = list(Dispatch.objects.filter(round=state.today.round).values_list("sender", "sort"))
        for me in everyone:
            own = {sort for sender, sort in sent if sender == me.seat.pk}
            yield from before_noon.moves(me, own, latest)
        return
    # Passes come so often that nobody would ever find a lull in which to challenge.
    latest_but_passes = state.campaign.actions.exclude(kind=Kind.PASS).latest("pk")
    for me in everyone:
        yield from riding.moves(me)
        if state.today.is_high_noon:
            yield from wagering.moves(me, players, latest_but_passes)


def _has_passed(seconds: float, since: datetime, now: datetime) -> bool:
    """In either direction, so that putting the laptop's clock back does not stop the hall."""
    return abs((now - since).total_seconds()) >= seconds
