from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from multiprocessing import active_children
from threading import Event

import pytest

from campaign.rules.refusal import Refusal
from jousts.rules.tilt import exact_odds
from jousts.rules.tilt.odds import Pairing
from jousts.rules.tilt.rulings import Rulings
from jousts.services import odds
from jousts.services.odds import Oddsmaker
from tests.jousts.tilt.cast import A, B

PAIRINGS = [Pairing((A, B), Rulings(passes)) for passes in (1, 2, 3)]
TIMEOUT = 30


def on_threads(work_out, **options):
    return Oddsmaker(work_out, ThreadPoolExecutor, **options)


def test_a_worker_process_gives_the_same_grid():
    assert Oddsmaker().ask(PAIRINGS[0], wait=TIMEOUT) == exact_odds.grid(PAIRINGS[0])


def test_a_worker_that_is_killed_costs_one_answer_and_no_more():
    oddsmaker, before = Oddsmaker(at_once=1), set(active_children())
    oddsmaker.ask(PAIRINGS[0])
    [worker] = set(active_children()) - before
    worker.kill()

    with pytest.raises(Refusal, match="could not be worked out"):
        oddsmaker.ask(PAIRINGS[0], wait=TIMEOUT)
    assert oddsmaker.ask(PAIRINGS[0], wait=TIMEOUT) == exact_odds.grid(PAIRINGS[0])


def test_a_grid_is_worked_out_once_whatever_the_riders_are_called():
    asked = []
    oddsmaker = on_threads(lambda pairing: asked.append(pairing) or "a grid")
    renamed = replace(PAIRINGS[0], sheets=(replace(A, name="Maud"), B))

    assert [oddsmaker.ask(each, wait=TIMEOUT) for each in (PAIRINGS[0], renamed)] == ["a grid"] * 2
    assert len(asked) == 1


def test_a_third_pairing_is_not_begun_while_two_are_being_worked_out():
    release, begun = Event(), []

    def slowly(pairing):
        begun.append(pairing.rulings.passes)
        return release.wait(TIMEOUT)

    oddsmaker = on_threads(slowly)
    assert [oddsmaker.ask(pairing) for pairing in PAIRINGS] == [None, None, None]

    release.set()
    assert all(oddsmaker.ask(pairing, wait=TIMEOUT) for pairing in PAIRINGS[:2])
    assert sorted(begun) == [1, 2]
    assert oddsmaker.ask(PAIRINGS[2], wait=TIMEOUT)


def test_the_grid_asked_for_longest_ago_is_forgotten(monkeypatch):
    monkeypatch.setattr(odds, "REMEMBERED", 2)
    begun = []
    oddsmaker = on_threads(lambda pairing: begun.append(pairing.rulings.passes))

    for index in 0, 1, 0, 2, 0, 1:
        oddsmaker.ask(PAIRINGS[index], wait=TIMEOUT)

    assert begun == [1, 2, 3, 2]


def test_a_failure_is_a_sentence_and_is_not_remembered():
    grids = []
    oddsmaker = on_threads(lambda pairing: grids.pop())
    with pytest.raises(Refusal, match="could not be worked out"):
        oddsmaker.ask(PAIRINGS[0], wait=TIMEOUT)

    grids.append("a grid")

    assert oddsmaker.ask(PAIRINGS[0], wait=TIMEOUT) == "a grid"


def test_only_a_few_may_wait_so_that_odds_never_take_all_the_servers_threads():
    release = Event()
    oddsmaker = on_threads(lambda pairing: release.wait(TIMEOUT), seats=1)

    def ask():
        grid = oddsmaker.ask(PAIRINGS[0], wait=TIMEOUT)
        release.set()
        return grid

    with ThreadPoolExecutor(2) as askers:
        answers = [askers.submit(ask) for _ in range(2)]

    assert {answer.result() for answer in answers} == {None, True}
