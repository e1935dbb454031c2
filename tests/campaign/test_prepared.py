"""A prepared query gives what the ORM would, however often and with whatever it is asked."""

import pytest
from django.db.models import prefetch_related_objects

from campaign.models import Player
from campaign.models.prepared import Prepared, prefetch
from jousts.models import Bout, Joust
from jousts.rules.sides import Side
from jousts.services import bouts


@Prepared
def named(campaign_id, names):
    players = Player.objects.filter(campaign=campaign_id, name__in=names, retired=False)
    return players.values_list("name", flat=True)


def test_each_call_has_its_own_values_and_reads_afresh(game):
    pk = game.campaign.pk
    assert named(pk, ["Maud"]) == ["Maud"]
    assert named(pk, {"Piers"}) == ["Piers"]
    assert named(pk, ["Piers", "Nobody", "Maud"]) == ["Maud", "Piers"]
    assert named(pk + 1, ["Maud"]) == []

    Player.objects.filter(name="Maud").update(retired=True)

    assert named.first(pk, ["Maud"]) is None


def test_text_stays_a_value(game):
    Player.objects.filter(name="Maud").update(name="x') OR ('%s' = '%s")

    assert named(game.campaign.pk, ["x') OR ('%s' = '%s"]) == ["x') OR ('%s' = '%s"]


def test_a_number_too_large_for_the_database_finds_nothing(game):
    assert named(10**30, ["Maud"]) == []


def test_an_empty_list_asks_nothing(game, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert named(game.campaign.pk, []) == []


@pytest.mark.parametrize(
    ("model", "lookup"),
    [(Bout, "riders__player"), (Bout, "results__payouts"), (Joust, "notices__hosts")],
)
def test_prefetching_gives_what_djangos_own_does(game, model, lookup, django_assert_num_queries):
    def read(owner):
        first, second = lookup.split("__")
        further = (getattr(row, second) for row in getattr(owner, first).all())
        return [list(one.all()) if hasattr(one, "all") else one for one in further]

    game.to_the_lists()
    bouts.call(game.control, game.start(), Side.CHALLENGER)
    game.start(1, game.yelena, game.osric)
    ours, djangos = list(model.objects.all()), list(model.objects.all())

    prefetch(ours, lookup)
    prefetch_related_objects(djangos, lookup)

    with django_assert_num_queries(0):
        assert list(map(read, ours)) == list(map(read, djangos))
    assert any(map(read, ours))


def test_prefetched_rows_can_still_be_filtered_as_their_owners_own(game):
    game.to_the_lists()
    game.start()
    last = game.start(1, game.yelena, game.osric)
    [_, bout] = Bout.objects.outline()

    assert [rider.bout_id for rider in bout.riders.filter(side=Side.CHALLENGER)] == [last.pk]
