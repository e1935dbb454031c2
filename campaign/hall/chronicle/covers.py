"""Which lines are still secret, and so are covered on a screen that players can look over."""

from functools import cached_property

from django.db.models import Max

from campaign.models import Action, Battle
from campaign.rules.kinds import Kind
from campaign.services.today import Today
from jousts.models import Bout, Pass, TiltEntry

TOLD_AT_HIGH_NOON = (Kind.REPLY, Kind.LOAN)


class Covers:
    def __init__(self, today: Today) -> None:
        self.today = today

    def hide(self, action: Action) -> bool:
        if not action.cover or self.today.ended:
            return False
        if action.kind in TOLD_AT_HIGH_NOON:
            return self._waits_for_noon(action)
        if action.kind == Kind.BATTLE:
            return self._waits_for_noon(action) or action.about in self._unrevealed
        if action.kind == Kind.PASS:
            return action.pk > self._last_revealed.get(action.about, action.pk)
        # The hall is never told of papers, notes or drafts.
        return True

    def hide_overrulings(self, action: Action) -> bool:
        """Even on a public line they can quote a secret, such as an order that bars a host."""
        return bool(action.overrulings) and self._waits_for_noon(action)

    def _waits_for_noon(self, action: Action) -> bool:
        today = self.today
        return today.keeps_secrets and not today.ended and action.round_number >= today.number

    @cached_property
    def _unrevealed(self) -> set[str]:
        """The battles of this round whose sides the hall has yet to be shown."""
        battles = Battle.objects.filter(round=self.today.round, withdrawal=None).unrevealed()
        return {battle.subject for battle in battles}

    @cached_property
    def _last_revealed(self) -> dict[str, int]:
        """For each open bout, the last action that showed what its riders had sealed."""
        bouts = Bout.objects.filter(round=self.today.round).open().values_list("pk", flat=True)
        latest = dict.fromkeys(bouts, 0)
        for model in (Pass, TiltEntry):
            shown = model.objects.filter(bout__in=latest, action__public=True)
            latest.update(shown.order_by().values_list("bout").annotate(Max("action")))
        return {Bout.subject_for(pk): action_id for pk, action_id in latest.items()}
