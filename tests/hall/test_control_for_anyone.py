"""The guide says that Control can do everything for anyone. A phone's new action needs a row here.

Each is done once from Søren's phone, and once from the laptop, and must leave the same game.
"""

import inspect

import pytest
from django.urls import resolve

from campaign.hall.live.panel import PANELS
from campaign.models import Dispatch
from campaign.rules.tokens import Tokens
from campaign.views.access import Access
from jousts.models import Appeal, Challenge
from jousts.rules.cups import Claim
from jousts.rules.sides import Side
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.services import challenges, cups, replies, sheets, tilts
from tests.game import rolled_back
from tests.hall.live.drawing import drawn
from tests.jousts.tilt.cast import B
from tests.pages import post, text
from tests.routes import routes

# By the name of the phone's route. Each sets its scene, and gives the taps of both ways.
WAYS = {}
# These say only what was sent from a phone, and how many lines of history there are.
ABOUT_THE_PHONE = ("my_dispatches", "my_line_count")


def way(route):
    return lambda scene: WAYS.setdefault(route, scene)


def accepted(**fields):
    return lambda: (f"inbox/{Dispatch.objects.get().pk}/accept", fields)


def alike(path, only_controls=None, **fields):
    """Where Control's address is the phone's, less "ledger/"."""
    return [(f"ledger/{path}", fields)], [(path, fields | (only_controls or {}))]


@way("send-papers")
def papers(game):
    game.advance()
    to = {"destination": game.millford.pk}
    return [("ledger/send/papers", to)], [("papers/take", to | {"player": game.soren.pk})]


@way("send-note")
def note(game):
    game.advance()
    words = {"words": "A Gambit"}
    return [("ledger/send/note", words)], [("inbox/note", words | {"player": game.soren.pk})]


@way("send-order")
def order(game):
    game.advance()
    plan = {"region": game.millford.pk, "banners": game.banner("Saltmarsh").pk}
    sent = plan | {"players": [game.soren.pk, game.yelena.pk]}
    typed = plan | {"players": game.soren.pk, "expected": game.yelena.pk}
    return [("ledger/send/order", sent), accepted()], [("battles/new", typed)]


@way("send-joust")
def joust(game):
    game.advance()
    terms = {"venue": game.saltmarsh.pk, "hosts": game.soren.pk, "everyone": "on", "format": "cups"}
    typed = (f"houses/{game.brackwater.pk}/host", terms | {"deed": "announce"})
    return [("ledger/send/joust", terms), accepted(deed="announce")], [typed]


@way("reply")
def reply(game):
    game.advance()
    at, yes = f"jousts/{game.announce().pk}", {"attending": "yes"}
    return [(f"ledger/{at}/reply", yes)], [(f"{at}/replies", yes | {"players": game.soren.pk})]


@way("give")
def gift(game):
    game.advance()
    gift = {"receiver": game.maud.pk, "renown": 1, "words": "Thanks"}
    return [("ledger/give", gift)], [("purses/gift", gift | {"giver": game.soren.pk})]


@way("lend-own")
def loan(game):
    game.advance()
    replies.attend(game.control, game.announce(), [game.soren])
    loan = {"banners": game.banner("Saltmarsh").pk, "carrier": game.wren.pk, "custody": "minded"}
    return [("ledger/lend", loan)], [(f"players/{game.soren.pk}/lend", loan)]


@way("recall-own")
def recall(game):
    loan(game)
    game.lend("Saltmarsh", game.yelena)
    banner = {"banner": game.banner("Saltmarsh").pk}
    return [("ledger/recall", banner)], [(f"players/{game.soren.pk}/recall", banner)]


@way("challenge-own")
def challenge(game):
    game.to_the_lists()
    offer = {"challenged": game.maud.pk, "renown": 2, "backing": "house"}
    told = offer | {"challenger": game.soren.pk, "deed": "queue"}

    def maud_accepts():
        return f"challenges/{Challenge.objects.get().pk}/answer", {"renown": 2}

    return [("ledger/challenge", offer), maud_accepts], [("bouts/challenge", told)]


def challenged(game):
    game.to_the_lists()
    return f"challenges/{game.send(game.maud, game.soren, 2).pk}"


def countered(game):
    game.to_the_lists()
    challenges.answer(game.control, sent := game.send(game.soren, game.maud, 2), Tokens(1, 1))
    return f"challenges/{sent.pk}"


@way("answer-own")
def answer(game):
    return alike(f"{challenged(game)}/answer", renown=1, infamy=1, backing="alliance")


@way("decline")
def decline(game):
    return alike(f"{challenged(game)}/decline", {"side": 1})


@way("raise-own")
def raise_to(game):
    return alike(f"{countered(game)}/raise", renown=3)


@way("ride-own")
def ride(game):
    return alike(f"{countered(game)}/ride", renown=1, infamy=1)


@way("back-out")
def back_out(game):
    """Each rider is told who ended it, until they next challenge."""
    game.to_the_lists()
    at = f"challenges/{game.agree(game.soren, game.maud).pk}"
    again = ("bouts/challenge", {"challenger": game.maud.pk, "challenged": game.soren.pk})
    again[1].update(renown=2, deed="queue")
    return [(f"ledger/{at}/back-out", {}), again], [(f"{at}/drop", {}), again]


@way("seal-own")
def seal(game):
    game.to_the_lists()
    return alike(f"bouts/{game.hand_over().pk}/seal", {"side": 1}, number=1, count=1, face=4)


@way("count-own")
def count(game):
    game.to_the_lists()
    bout = game.hand_over()
    for side in Side:
        cups.seal(game.control, bout, side, 1, Claim(1, 4))
    return alike(f"bouts/{bout.pk}/count", {"side": 1}, number=1, showing=1)


def tilting(game):
    for player in (game.maud, game.soren):
        sheets.write(game.control, player, B)
    game.to_the_lists(format="tilt")
    return game.hand_over(1, game.soren, game.maud)


@way("manoeuvre-own")
def manoeuvre(game):
    return alike(f"bouts/{tilting(game).pk}/manoeuvre", {"side": 0}, number=1, manoeuvre="braced")


@way("roll-own")
def roll(game):
    bout = tilting(game)
    for side in Side:
        tilts.seal(game.control, bout, side, 1, Manoeuvre.NONE)
    return alike(f"bouts/{bout.pk}/roll", step=2, roll="3 5 3 2")


def ruled_on(ruling):
    return lambda: (f"appeals/{Appeal.objects.get().pk}/{ruling}", {})


@way("dispute")
def dispute(game):
    """A rider with no phone says it aloud, and Control undoes the pass."""
    game.to_the_lists()
    bout = game.hand_over()
    undo = (f"history/{cups.award_pass(game.control, bout, Side.CHALLENGER, 1).pk}/undo", {})
    return [(f"ledger/bouts/{bout.pk}/dispute", {"number": 1}), ruled_on("uphold")], [undo]


@way("call-control")
def call(game):
    """A rider with no phone calls aloud. Either way, Control then takes the score back."""
    game.to_the_lists()
    at = f"bouts/{game.hand_over().pk}"
    back = (f"{at}/scorer", {"scorer": "control"})
    return [(f"ledger/{at}/call", {}), ruled_on("answer"), back], [back]


def test_every_action_that_a_phone_has_is_here():
    phones = [route for route in routes() if route.access == "player"]
    views = {route.name: resolve(route.path("spring")).func for route in phones}

    assert {name for name, view in views.items() if "POST" in inspect.getsource(view)} == set(WAYS)


def the_game(game):
    panels = [name for name, panel in PANELS.items() if panel.access is Access.PLAYER]
    return [
        *(drawn(game, name) for name in ("inbox", "board", "proclamations")),
        *(
            drawn(game, name, player.pk)
            for name in panels
            for player in (game.soren, game.maud)
            if name not in ABOUT_THE_PHONE
        ),
    ]


@pytest.mark.parametrize("route", WAYS)
def test_control_can_do_it_for_them(game, laptop, phone_of, route):
    by_phone, by_control = WAYS[route](game)
    soren, before = phone_of(game.soren), the_game(game)

    def after(taps):
        with rolled_back():
            for tap in taps:
                path, fields = tap() if callable(tap) else tap
                answer = post(soren if "ledger" in path else laptop, game.url(path), **fields)
                assert answer.status_code == 200, text(answer)
            return the_game(game)

    assert not any("ledger" in path for path, _ in by_control)
    assert after(by_phone) == after(by_control) != before
