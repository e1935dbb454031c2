"""What the players' sheet says of a round, under this campaign's own settings."""

from dataclasses import dataclass
from datetime import timedelta

from campaign.models import Campaign
from campaign.rules.phases import TimeOfDay
from campaign.rules.wording import counted
from campaign.services.settings import opening_tokens

WHAT_PLAYERS_DO = {
    TimeOfDay.DAWN: "Hear the news. A House that will host a joust announces it, and says who is "
    "invited. Any duels are fought.",
    TimeOfDay.DAY_BREAK: "Talk and bargain. Then tell Control in secret, by phone or on a slip, "
    "where you travel, and whether you joust or order an attack.",
    TimeOfDay.HIGH_NOON: "Go to your table, where jousts and battles are fought. A battle can win "
    "a region, and each region gives its holder a banner.",
    TimeOfDay.GLOAMING: "The last bouts and battles finish, and Control makes awards. Lent "
    "banners come home as the round ends.",
}


@dataclass(frozen=True)
class Primer:
    aim: str
    rounds: str
    # Each phase's name, its length, and what players do in it.
    phases: list[tuple[str, str, str]]
    battles: str

    @classmethod
    def of(cls, campaign: Campaign) -> "Primer":
        return cls(
            aim=_aim(campaign),
            rounds=f"The game has {counted(campaign.planned_rounds, 'round')} of four phases.",
            phases=[
                (phase.label, _length(campaign, phase), words)
                for phase, words in WHAT_PLAYERS_DO.items()
            ],
            battles="Banners win battles. Bring your own in person for the Banner Lord bonus, "
            f"which is {campaign.get_lord_bonus_display()}.",
        )


def _aim(campaign: Campaign) -> str:
    gifts = "by phone" if campaign.gifts_by_phone else "through Control"
    return (
        f"Players start with {opening_tokens(campaign).in_full}. Your standing is your renown "
        "minus your infamy, and the player, House and alliance that stand highest at the end win. "
        f"You can give either token to another player, {gifts}."
    )


def _length(campaign: Campaign, phase: TimeOfDay) -> str:
    return counted(campaign.length_of(phase) // timedelta(minutes=1), "minute")
