"""Words as people type them: in any case or spacing."""

import re
from enum import StrEnum
from typing import TypeVar

Word = TypeVar("Word", bound=StrEnum)


def squeezed(typed: str) -> str:
    return re.sub(r"[\s_-]", "", typed).casefold()


def named(choices: type[Word], typed: str) -> Word | None:
    return next((word for word in choices if squeezed(word) == squeezed(typed)), None)
