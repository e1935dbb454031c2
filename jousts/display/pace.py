"""How long bouts should take, at the campaign's seconds a pass."""

from dataclasses import dataclass

from campaign.models import Campaign
from campaign.rules.tokens import Tokens
from jousts.models import Bout, Challenge, Rulings
from jousts.rules.bout import Format
from jousts.rules.cups import CupRules
from jousts.rules.forecast import forecast
from jousts.rules.sides import Pair
from jousts.services.cup_state import forecast_of
from jousts.services.summaries import passes_ridden

# Two manoeuvres and up to six rolls, against two claims and a count.
CUP_PASSES_TO_A_TILT_PASS = 3
SAMPLE_WAGERS = (1, 2, 4)


@dataclass(frozen=True)
class CupForecast:
    dice: int
    passes: float
    seconds: int

    @property
    def minutes(self) -> int:
        return max(1, round(self.seconds / 60))

    @classmethod
    def of(cls, campaign: Campaign, rules: CupRules, stakes: Pair[Tokens]) -> "CupForecast":
        return cls.with_dice(campaign, rules, rules.dice_for(stakes))

    @classmethod
    def with_dice(cls, campaign: Campaign, rules: CupRules, dice: int) -> "CupForecast":
        passes = forecast((dice, dice), rules.scoring, rules.ties).passes
        return cls(dice, passes, round(passes * campaign.seconds_per_pass))


def samples(campaign: Campaign, rules: CupRules) -> dict[int, CupForecast]:
    """By the renown that each rider stakes."""
    return {n: CupForecast.of(campaign, rules, (Tokens(n), Tokens(n))) for n in SAMPLE_WAGERS}


def seconds_to_ride(campaign: Campaign, rulings: Rulings, format_: str, queued: Challenge) -> float:
    match Format(format_):
        case Format.CUPS if queued.match:
            dice = queued.match.knockout.dice
            return CupForecast.with_dice(campaign, rulings.cup_rules, dice).seconds
        case Format.CUPS:
            return CupForecast.of(campaign, rulings.cup_rules, queued.wager.stakes).seconds
        case Format.TILT:
            return _tilt_seconds(campaign, rulings.passes)


def seconds_to_finish(campaign: Campaign, bout: Bout) -> float:
    match Format(bout.format):
        case Format.CUPS:
            if to_come := forecast_of(bout):
                return to_come.passes * campaign.seconds_per_pass
            return CupForecast.of(campaign, bout.cup_rulings.rules, bout.wager.stakes).seconds
        case Format.TILT:
            return _tilt_seconds(campaign, max(bout.tilt_rulings.passes - passes_ridden(bout), 0))


def _tilt_seconds(campaign: Campaign, passes: int) -> float:
    return passes * CUP_PASSES_TO_A_TILT_PASS * campaign.seconds_per_pass
