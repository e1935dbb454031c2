"""Putting right a bout, a duel or a walkover. Each form opens as its result was recorded."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.putting_right import PutRightForm
from jousts.forms.bouts import ENDINGS, SlipForm
from jousts.forms.duels import OUTCOMES, DuelFields
from jousts.forms.knockouts import WALKOVERS
from jousts.forms.riders import RidersForm
from jousts.models import Bout
from jousts.rules.bout import State
from jousts.rules.duel import DuelReport
from jousts.rules.sides import Side
from jousts.services import duels, progress, riders
from jousts.services.slips import Slip


class BoutPutRight(PutRightForm, SlipForm):
    def as_recorded(self) -> dict[str, Any]:
        [self.bout] = Bout.objects.filter(results=self.result).whole()
        bout, recorded = self.bout, self.result.before_any_void()
        self.riders = riders.of_bout(bout, self.cast)
        self._fix_what_is_not_controls_to_change()
        ended = recorded.state, recorded.side
        values: dict[str, Any] = {
            "ending": next(word for word, meaning in ENDINGS.items() if meaning == ended),
            "words": bout.words,
            "renown_0": bout.wager.challenge.renown,
        }
        if recorded.state == State.DEMURRED:
            values["shame"] = max((paid.infamy for paid in recorded.paid.values()), default=0)
            # Ready for if the challenge was really met.
            values["renown_1"] = values["renown_0"]
        for side, role in zip(Side, ("challenger", "challenged"), strict=True):
            values[role] = bout.rider_ids[side] or bout.rider_subjects[side]
            values[f"backing_{side}"] = bout.backing[side]
        for stake in bout.staked or ():
            for name in ("renown", "infamy", "region"):
                values[f"{name}_{stake.side}"] = getattr(stake, name)
        return values

    def suppose(self, picked: QueryDict) -> None:
        chosen = RidersForm(self.campaign, picked)
        chosen.is_valid()
        roles = zip(("challenger", "challenged"), self.riders, strict=True)
        self.name_riders([chosen.cleaned_data.get(role, rider) for role, rider in roles])
        self.initial["ending"] = picked.get("ending", self.initial["ending"])

    def as_it_should_be(self) -> Slip:
        return self.slip()

    def _fix_what_is_not_controls_to_change(self) -> None:
        """The draw says who rides in a knock-out, and a tourney has no stakes."""
        fixed = {"challenger", "challenged"} if progress.match_of(self.bout) else set()
        if self.campaign.is_tourney:
            fixed = self.fields.keys() - {"ending", "why"}
        for name in fixed:
            self.fields[name].disabled = True
        if "challenger" in fixed:
            self.fields["challenger"].help_text = "The draw says who rides in a knock-out."


class DuelPutRight(PutRightForm, DuelFields):
    def as_recorded(self) -> dict[str, Any]:
        caller, called = seats = duels.duellists(self.result.duels.get(), self.cast)
        labels = [f"{caller} won", f"{called} won", f"{called} refused", "It was dropped"]
        self.offer("outcome", list(zip(OUTCOMES, labels, strict=True)))
        report = duels.as_recorded(self.result, seats)
        ended = report.state, report.winner
        outcome = next(word for word, meaning in OUTCOMES.items() if meaning == ended)
        return {"outcome": outcome, "loser_pays": report.loser_pays, **vars(report.tokens)}

    def as_it_should_be(self) -> DuelReport:
        return self.report()


class WalkoverPutRight(PutRightForm):
    victor = forms.TypedChoiceField(
        label="The walkover goes to", coerce=WALKOVERS.__getitem__, widget=forms.RadioSelect
    )

    def as_recorded(self) -> dict[str, Any]:
        pair = riders.of_rows(self.result.challenges.get().riders.all(), self.cast)
        named = [(str(side.value), str(pair[side])) for side in Side]
        self.offer("victor", [*named, ("neither", "Neither: both are struck out")])
        side = self.result.before_any_void().side
        return {"victor": "neither" if side is None else side}

    def as_it_should_be(self) -> object:
        return self.cleaned_data["victor"]
