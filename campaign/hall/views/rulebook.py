"""The manual's page of rules, cut into clauses so that the app can link to each."""

import re
from dataclasses import dataclass
from functools import cache
from textwrap import dedent

from django.conf import settings
from django.utils.safestring import SafeString

from campaign.hall.views.manual import as_html

HEADING = re.compile(r"^## ([A-Z])\. (.+)$", re.MULTILINE)
CLAUSE = re.compile(r"^- \*\*([A-Z]\d+)\*\* ", re.MULTILINE)


@dataclass(frozen=True)
class Clause:
    number: str
    text: SafeString
    # The example or table that follows it, if any.
    example: SafeString


@dataclass(frozen=True)
class Section:
    letter: str
    title: str
    preface: SafeString
    clauses: list[Clause]


@dataclass(frozen=True)
class Rulebook:
    preface: SafeString
    sections: list[Section]


@cache
def rulebook() -> Rulebook:
    _title, _, text = settings.RULES_FILE.read_text(encoding="utf-8").partition("\n")
    preface, *rest = HEADING.split(text)
    return Rulebook(as_html(preface), list(map(_section, rest[::3], rest[1::3], rest[2::3])))


def _section(letter: str, title: str, text: str) -> Section:
    preface, *rest = CLAUSE.split(text)
    return Section(letter, title, as_html(preface), list(map(_clause, rest[::2], rest[1::2])))


def _clause(number: str, text: str) -> Clause:
    own, _, example = text.partition("\n\n")
    return Clause(number, as_html(dedent(f"  {own}")), as_html(example))
