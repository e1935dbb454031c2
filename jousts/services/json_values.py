"""Values in a JSON file written by hand. Each knows its place, so a refusal can name it."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from campaign.rules.refusal import Refusal
from campaign.services import text_files
from jousts.rules.tilt.words import squeezed

WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,9})(?:\.0+)?")


@dataclass(frozen=True)
class Members:
    """An object as written, since a dict would hide a key given twice."""

    pairs: list[tuple[str, object]]


@dataclass(frozen=True)
class Value:
    raw: object
    place: str = ""

    @classmethod
    def parse(cls, content: bytes) -> "Value":
        if not (text := text_files.decode(content)).strip():
            raise Refusal("The file is empty.")
        try:
            return cls(json.loads(text, object_pairs_hook=Members))
        except json.JSONDecodeError as error:
            where = f"line {error.lineno}, column {error.colno}"
            raise Refusal(f"This is not JSON. {_cause(error)}.", field=where) from error
        except (RecursionError, ValueError) as error:
            raise Refusal("This is nested too deeply, or has too long a number.") from error

    def members(self, known: Iterable[str], aliases: Mapping[str, str]) -> dict[str, "Value"]:
        """Keys may be in any case or spacing. A null counts as left out."""
        if not isinstance(self.raw, Members):
            raise self.is_not("an object, in { }")
        keys = {squeezed(key): key for key in known}
        found: dict[str, Value] = {}
        for written, raw in self.raw.pairs:
            key = keys.get(aliases.get(squeezed(written), squeezed(written)))
            member = Value(raw, f"{self.place}.{key or written}".removeprefix("."))
            if not key:
                close = get_close_matches(squeezed(written), keys, n=1)
                hint = f"Did you mean {keys[close[0]]}?" if close else f"Use {', '.join(known)}."
                raise member.refusal(f"There is no such field. {hint}")
            if key in found:
                raise member.refusal("This is given twice.")
            found[key] = member
        return {key: member for key, member in found.items() if member.raw is not None}

    def items(self) -> list["Value"]:
        if not isinstance(self.raw, list):
            raise self.is_not("a list, in [ ]")
        return [Value(raw, f"{self.place}[{index}]") for index, raw in enumerate(self.raw)]

    def number(self) -> int:
        if not (whole := WHOLE_NUMBER.fullmatch(str(self.raw).strip().replace("−", "-"))):
            raise self.is_not("a whole number")
        return int(whole[1])

    def text(self) -> str:
        if not isinstance(self.raw, str):
            raise self.is_not("text, in quotes")
        return self.raw.strip()

    def flag(self) -> bool:
        if not isinstance(self.raw, bool):
            raise self.is_not("true or false")
        return self.raw

    def is_not(self, expected: str) -> Refusal:
        kind = {Members: "an object", list: "a list"}.get(type(self.raw))
        return self.refusal(f"Expected {expected}, not {kind or json.dumps(self.raw)[:40]}.")

    def refusal(self, sentence: str) -> Refusal:
        return Refusal(sentence, field=self.place)


def _cause(error: json.JSONDecodeError) -> str:
    """The usual slips, which the parser reports only as something else being expected."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if rest.startswith("```"):
        return "Take out the ``` lines around it"
    if rest.startswith(("//", "/*", "#")):
        return "It cannot have comments"
    if rest.startswith(tuple("'‘’“”")):
        return 'Use straight double quotes, like "this"'
    if before.endswith(",") and rest.startswith(("]", "}")):
        return "Take out the comma before this bracket"
    return error.msg
