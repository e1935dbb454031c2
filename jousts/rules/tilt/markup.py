"""The ways of writing a transcript, and how each keeps a name from being read as markup."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum

# Every ASCII punctuation mark but the comma and the apostrophe, which mean nothing to Markdown.
MARKDOWN_MARKS = re.compile(r"""[!"#$%&()*+\-./:;<=>?@\[\\\]^_`{|}~]""")
# BBCode has no escape that every forum knows, so brackets become their full-width lookalikes.
BBCODE_BRACKETS = str.maketrans("[]", "［］")
DIRECTION_CHANGES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Markup(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    BBCODE = "bbcode"

    @property
    def label(self) -> str:
        return "BBCode" if self is Markup.BBCODE else self.value.capitalize()

    def escape(self, name: str) -> str:
        name = "".join(filter(_is_visible, " ".join(name.split()))).strip()
        if self is Markup.MARKDOWN:
            return MARKDOWN_MARKS.sub(r"\\\g<0>", name)
        return name.translate(BBCODE_BRACKETS) if self is Markup.BBCODE else name

    def strong(self, words: str) -> str:
        if self is Markup.MARKDOWN:
            return f"**{words}**"
        return f"[b]{words}[/b]" if self is Markup.BBCODE else words

    def section(self, title: str, items: Iterable[str]) -> str:
        if self is Markup.MARKDOWN:
            lines = ["", *(f"- {item}" for item in items)]
        elif self is Markup.BBCODE:
            lines = ["[list]", *(f"[*]{item}" for item in items), "[/list]"]
        else:
            lines = [f"  {item}" for item in items]
        return "\n".join([self.strong(title), *lines])


def _is_visible(character: str) -> bool:
    """Not something that would drive a terminal, or turn the rest of the line round."""
    is_control = unicodedata.category(character) in ("Cc", "Cs")
    return not is_control and unicodedata.bidirectional(character) not in DIRECTION_CHANGES
