from dataclasses import replace

import pytest

from jousts.rules.tilt import transcript
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.markup import Markup
from jousts.rules.tilt.steps import StepKind, TiltStep
from tests.jousts.tilt.cast import FIRST, A, B, begin, example, ride


def told_pass(number, markup):
    copies = transcript.by_title(example())[f"Pass {number}"]
    return next(copy.text for copy in copies if copy.markup is markup)


def test_a_pass_is_told_with_its_working():
    assert told_pass(2, Markup.TEXT).splitlines() == [
        "Pass 2",
        "  A: Aggressive. B: No manoeuvre.",
        "  A's strike: 6 6 6 4 3 (dropped 2) +2 = 27 v 18. "
        "A strike of 2 degrees deals 9 (base 7 x 2, less armour 5).",
        "  B's strike: 5 3 1 (dropped 1) = 9 v 11. The lance shatters, to no effect.",
        "  B's seat test: 3 3 2 1 (dropped 1 1) = 9 v 12. Unhorsed, and falls for 7.",
        "  B is at 0 Health, so A wins. (T9, line 1)",
        "  A: Health 12 of 12, 2 strikes, 3 degrees.",
        "  B: Health 0 of 9, 1 strike, 1 degree.",
    ]


def test_a_sum_a_miss_and_a_declined_breath_are_told():
    told = transcript.of_tilt(ride(begin(), strikes=(12, 7)), Markup.TEXT)
    assert "Piers's strike: kept dice 7 = 7 v 12. The lance misses or glances off." in told
    assert "Piers's breath: Declined." in told


@pytest.mark.parametrize(
    ("markup", "opening"),
    [
        (Markup.MARKDOWN, "**Pass 1**\n\n- A: No"),
        (Markup.BBCODE, "[b]Pass 1[/b]\n[list]\n[*]A: No"),
    ],
)
def test_a_forum_gets_a_heading_and_a_list(markup, opening):
    assert told_pass(1, markup).startswith(opening)


@pytest.mark.parametrize(
    ("markup", "name", "written"),
    [
        (Markup.MARKDOWN, "*Ser* [a](b) <i>", r"\*Ser\* \[a\]\(b\) \<i\>"),
        (Markup.MARKDOWN, "1. `x` &amp; \\", r"1\. \`x\` \&amp\; \\"),
        (Markup.MARKDOWN, "Ser\n\n# Loud", r"Ser \# Loud"),
        (Markup.BBCODE, "[/list][img]x[/img]", "［/list］［img］x［/img］"),
        (Markup.TEXT, "Ser\x1b[2J\r\nLoud\u202e", "Ser[2J Loud"),
        (Markup.TEXT, "Søren {victor} *O'Neil*", "Søren {victor} *O'Neil*"),
    ],
)
def test_a_name_stays_text_wherever_it_appears(markup, name, written):
    def told(name):
        return transcript.of_tilt(example(A, replace(B, name=name)), markup)

    assert told(name) == told("Piers").replace("Piers", written)


def test_a_sealed_manoeuvre_is_in_no_transcript():
    tilt = begin().enter(TiltStep(FIRST, StepKind.MANOEUVRE, Manoeuvre.BRACED))
    assert transcript.by_title(tilt) == transcript.by_title(begin())
