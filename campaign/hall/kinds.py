"""For each kind of action: what it makes stale on the screens, and how the Chronicle finds it.

This is the one place that says what goes stale. Whatever is kept, be it part of the state, a panel
or a page, only names the aspects that it depends on.
"""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from django.db.models import TextChoices

from campaign.models import THE_CAST, THE_PAST, Dispatch, Player, Purse, Region
from campaign.models.fields import Topic
from campaign.rules.kinds import Kind
from jousts.models import Challenge, Match, Npc


class Aspect(Enum):
    """A part of a campaign that panels show, and that an action can make stale."""

    CAST = auto()
    PHASE = auto()
    CLOCK = auto()
    # What some player or NPC is doing, or has. A pass that settles nothing leaves this alone.
    PEOPLE = auto()
    PURSES = auto()
    LAND = auto()
    BANNERS = auto()
    BATTLES = auto()
    PAPERS = auto()
    INBOX = auto()
    BULLETINS = auto()
    JOUSTS = auto()
    REPLIES = auto()
    QUEUE = auto()
    BRACKETS = auto()
    BOUTS = auto()
    DUELS = auto()
    REFEREES = auto()


class Category(TextChoices):
    """The kinds of line that a reader of the Chronicle can ask for."""

    ANNOUNCEMENTS = "announcements"
    ATTENDANCE = "attendance"
    PAPERS = "papers", "Papers and notes"
    BOUTS = "bouts", "Wagers and passes"
    BATTLES = "battles"
    LOANS = "loans", "Loans and banners"
    DUELS = "duels"
    LAND = "land"
    TOKENS = "tokens", "Awards and gifts"
    OVERRULINGS = "overrulings"
    CORRECTIONS = "corrections", "Corrections and undoing"
    CAST = "cast", "Cast and set-up"
    CLOCK = "clock", "Phases and the clock"


class Subjects(Enum):
    """When a player who searches for someone may find a line by that line's subjects.

    Subjects can hold a secret that the sentence keeps: cancelling a joust at Dawn lists who had
    replied, and a battle order lists whose banners were borrowed (J8). While they are secret, a
    player finds the line only by the names in its sentence. Control always finds it.
    """

    OPEN = auto()
    OPEN_FROM_NOON = auto()
    SECRET = auto()


@dataclass(frozen=True)
class Traits:
    outdates: set[Aspect]
    category: Category | None
    subjects: Subjects


# The cast appear in every panel, so changing them makes everything stale.
EVERY_ASPECT = set(Aspect)

# Any action may change one of these, whatever its kind. Its subjects say so.
ASPECT_OF: dict[type[Topic], Aspect] = {
    Player: Aspect.PEOPLE,
    Npc: Aspect.PEOPLE,
    Region: Aspect.LAND,
    Purse: Aspect.PURSES,
    Challenge: Aspect.QUEUE,
    Match: Aspect.BRACKETS,
    Dispatch: Aspect.INBOX,
}

TRAITS: dict[str, Traits] = {
    Kind.SETUP: Traits(EVERY_ASPECT, Category.CAST, Subjects.OPEN),
    Kind.CAST: Traits(EVERY_ASPECT, Category.CAST, Subjects.OPEN),
    Kind.LAND: Traits({Aspect.LAND}, Category.LAND, Subjects.OPEN),
    Kind.PHASE: Traits({Aspect.PHASE}, Category.CLOCK, Subjects.OPEN_FROM_NOON),
    Kind.CLOCK: Traits({Aspect.CLOCK}, Category.CLOCK, Subjects.OPEN),
    Kind.AWARD: Traits({Aspect.PURSES}, Category.TOKENS, Subjects.OPEN),
    Kind.GIFT: Traits({Aspect.PURSES}, Category.TOKENS, Subjects.OPEN),
    Kind.BANNER: Traits({Aspect.BANNERS}, Category.LOANS, Subjects.OPEN_FROM_NOON),
    Kind.LOAN: Traits({Aspect.BANNERS}, Category.LOANS, Subjects.OPEN_FROM_NOON),
    Kind.BATTLE: Traits({Aspect.BATTLES}, Category.BATTLES, Subjects.OPEN_FROM_NOON),
    Kind.PAPERS: Traits({Aspect.PAPERS}, Category.PAPERS, Subjects.SECRET),
    Kind.DISPATCH: Traits({Aspect.INBOX}, Category.PAPERS, Subjects.SECRET),
    Kind.ANNOUNCEMENT: Traits({Aspect.BULLETINS}, Category.ANNOUNCEMENTS, Subjects.SECRET),
    Kind.JOUST: Traits({Aspect.JOUSTS}, Category.ANNOUNCEMENTS, Subjects.OPEN_FROM_NOON),
    Kind.REPLY: Traits({Aspect.REPLIES}, Category.ATTENDANCE, Subjects.OPEN_FROM_NOON),
    Kind.QUEUE: Traits({Aspect.QUEUE}, Category.BOUTS, Subjects.OPEN_FROM_NOON),
    Kind.DRAW: Traits({Aspect.QUEUE, Aspect.BRACKETS}, Category.BOUTS, Subjects.OPEN),
    Kind.BOUT: Traits({Aspect.BOUTS}, Category.BOUTS, Subjects.OPEN),
    Kind.PASS: Traits({Aspect.BOUTS}, Category.BOUTS, Subjects.OPEN),
    # Almost anything can follow from a result, and few are put right.
    Kind.CORRECTION: Traits(EVERY_ASPECT, Category.CORRECTIONS, Subjects.OPEN),
    Kind.DUEL: Traits({Aspect.BOUTS, Aspect.DUELS}, Category.DUELS, Subjects.OPEN),
    Kind.REFEREE: Traits({Aspect.REFEREES}, None, Subjects.OPEN),
    # An undo makes stale whatever the action that it undid made stale.
    Kind.UNDO: Traits(set(), Category.CORRECTIONS, Subjects.OPEN_FROM_NOON),
}

# Forgetting a row costs speed, and never a wrong screen or a secret.
UNLISTED = Traits(EVERY_ASPECT, None, Subjects.SECRET)


def traits_of(kind: str) -> Traits:
    return TRAITS.get(kind, UNLISTED)


def outdated_by(kinds: Collection[str], subjects: Collection[str]) -> set[Aspect]:
    """By actions of those kinds, which changed or named those subjects."""
    if THE_CAST in subjects or THE_PAST in subjects:
        return EVERY_ASPECT
    by_kind = {aspect for kind in kinds for aspect in traits_of(kind).outdates}
    return by_kind | {
        ASPECT_OF[model] for model in ASPECT_OF if any(map(model.is_subject, subjects))
    }


def listed_under(category: Category) -> list[str]:
    return [kind for kind, traits in TRAITS.items() if traits.category is category]


def with_subjects(*subjects: Subjects) -> list[str]:
    return [kind for kind, traits in TRAITS.items() if traits.subjects in subjects]
