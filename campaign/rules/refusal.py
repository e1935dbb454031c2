from collections.abc import Sequence


class Refusal(Exception):
    """A sentence that Control can read aloud: why not, and what to do instead."""

    def __init__(self, sentence: str, *, clause: str = "", field: str = "") -> None:
        super().__init__(sentence)
        self.sentence = sentence
        self.clause = clause
        self.field = field


class Objection(Refusal):
    """A refusal marked ◊ in the rules, which Control can overrule.

    `about` tells apart two objections under one clause, so that overruling one leaves the other.
    """

    def __init__(self, sentence: str, *, clause: str, about: str) -> None:
        super().__init__(sentence, clause=clause)
        self.code = f"{clause}/{about}"


class Conflict(Refusal):
    """Someone else has recorded in this bout or battle since the tap was made."""

    def __init__(self, sentence: str, *, about: str) -> None:
        super().__init__(sentence)
        self.about = about


class Misplaced(Refusal):
    """The tap was made for another game, or by someone else. Its page holds it, and asks."""

    def __init__(self, sentence: str, *, era: str = "") -> None:
        super().__init__(sentence)
        # What it must name if it is sent again.
        self.era = era


class Question(Refusal):
    """Allowed, but so like a slip that it is recorded only when its sender is sure."""

    def __init__(
        self, sentence: str, *, go_ahead: str, points: Sequence[str] = (), answer: str = "yes"
    ) -> None:
        super().__init__(sentence)
        self.go_ahead = go_ahead
        # Listed beneath the sentence.
        self.points = points
        # What going ahead posts as `sure`.
        self.answer = answer
