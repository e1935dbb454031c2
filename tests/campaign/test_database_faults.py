import sqlite3
from contextlib import closing

import psycopg
import pytest
from django.db import OperationalError

from campaign.services import gifts
from tests.pages import post


def sqlites_own(tmp_path):
    with (
        closing(sqlite3.connect(tmp_path / "held")) as holder,
        closing(sqlite3.connect(tmp_path / "held", timeout=0)) as other,
    ):
        holder.execute("BEGIN IMMEDIATE")
        with pytest.raises(sqlite3.OperationalError) as raised:
            other.execute("BEGIN IMMEDIATE")
    return raised.value


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (sqlites_own, "the database is busy"),
        (lambda _: psycopg.errors.AdminShutdown(), "may be restarting"),
        (lambda _: psycopg.OperationalError("connection refused"), "may be restarting"),
        (lambda _: psycopg.errors.DiskFull(), "Check that the disk"),
    ],
)
def test_a_tap_that_cannot_be_stored_is_told_the_true_cause(
    game, laptop, monkeypatch, tmp_path, fault, cause
):
    def fail(*_):
        raise OperationalError from fault(tmp_path)

    monkeypatch.setattr(gifts, "give", fail)

    gift = {"giver": game.maud.pk, "receiver": game.soren.pk, "renown": 1}
    answer = post(laptop, game.url("purses/gift"), **gift)

    assert answer.status_code == 503
    assert cause in answer.text
    assert ("disk" in answer.text) == ("disk" in cause)


def test_an_id_too_large_to_store_is_not_found(game, phone_of):
    answer = post(phone_of(game.maud), game.url(f"ledger/bouts/{10**30}/seal"))

    assert answer.status_code == 404
