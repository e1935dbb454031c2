"""The choices that an import has to make, and what Control has said of them.

The page and the command answer in the same words, such as `row:5=leave-out`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import quote

LEAVE_OUT = "leave-out"
NEW = "new"
# Of the seats or Houses that one choice lists.
MAX_OFFERED = 30


@dataclass(frozen=True)
class Choice:
    key: str
    # The label of each possible answer.
    options: Mapping[str, str]
    answer: str
    is_answered: bool
    # Empty when the likely answer is safe to take without asking.
    question: str
    row: int
    # The page asks, but the command takes the likely answer.
    is_optional: bool = False

    @property
    def sentence(self) -> str:
        return f"Row {self.row}: {self.question}" if self.row else self.question

    @property
    def html_id(self) -> str:
        return f"choice-{quote(self.key, safe=':')}"


class Answers:
    def __init__(self, given: Iterable[str] = ()) -> None:
        # Oldest first. A later answer replaces an earlier one, and an empty one withdraws it.
        self.given: dict[str, str] = {}
        for each in given:
            key, _, answer = each.partition("=")
            self.given.pop(key, None)
            if answer:
                self.given[key] = answer
        self.choices: dict[str, Choice] = {}

    def choose(
        self,
        key: str,
        options: Mapping[str, str],
        likely: str,
        *,
        question: str = "",
        row: int = 0,
        is_optional: bool = False,
    ) -> str:
        """The answer that was given, if it is still one of the options, or else the likely one."""
        given = self.given.get(key, "")
        answer = given if given in options else likely
        self.choices[key] = Choice(
            key, options, answer, given in options, question, row, is_optional
        )
        return answer

    @property
    def questions(self) -> list[Choice]:
        asked = (choice for choice in self.choices.values() if choice.question)
        return sorted(asked, key=lambda choice: choice.row)

    @property
    def unanswered(self) -> list[Choice]:
        return [
            choice for choice in self.questions if not (choice.is_answered or choice.is_optional)
        ]

    @property
    def unused(self) -> list[str]:
        """Those given that answer nothing."""
        used = {key for key, choice in self.choices.items() if choice.is_answered}
        return [f"{key}={answer}" for key, answer in self.given.items() if key not in used]


def key_for(topic: str, which: object) -> str:
    return f"{topic}:{which}".replace("=", " ")
