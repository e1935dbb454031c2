import pytest
from django.apps import apps

from campaign.hall import phases
from campaign.hall.storage import audit, backups
from campaign.models import Campaign
from campaign.rules.refusal import Refusal
from tests.game import Game, create_campaign
from tests.hall.storage.files import occasions
from tests.hall.storage.test_starting_again import rehearse
from tests.pages import errors, post, text

pytestmark = pytest.mark.usefixtures("data")


def rows():
    models = (model for model in apps.get_models() if model._meta.app_label != "sessions")
    return {model: model._default_manager.count() for model in models}


def delete(laptop, game, **changes):
    game.campaign.refresh_from_db()
    fields = {"name": game.campaign.name.lower(), "revision": game.campaign.revision}
    return post(laptop, game.url("delete"), **fields | changes)


def test_an_archived_campaign_leaves_the_lists_and_still_opens(game, laptop, client, phone_of):
    post(laptop, game.url("archive"), archived="yes")

    assert "Spring" not in text(client.get("/"))
    assert "1 archived" in text(laptop.get("/"))
    assert phone_of(game.maud).get(game.url("ledger")).status_code == 200

    post(laptop, game.url("archive"), archived="no")
    assert "Spring" in text(client.get("/"))


def test_an_ended_campaign_is_marked(game, control, laptop):
    game.advance()
    assert ">ended<" not in text(laptop.get("/"))

    phases.end(control)

    assert ">ended<" in text(laptop.get("/"))


def test_deleting_takes_a_backup_and_then_every_row_of_that_campaign_alone(game, ada, laptop, data):
    rehearse(game)
    before = rows()
    rehearse(autumn := Game(create_campaign("Autumn"), ada))
    autumn.rule(passes=2)

    delete(laptop, autumn)

    assert rows() == before
    assert audit.faults(game.campaign) == []
    assert occasions(data / "backups") == ["before-deleting"]
    assert create_campaign("Autumn").slug == "autumn"


def test_deleting_needs_the_name_and_a_page_that_is_current(game, laptop):
    assert errors(delete(laptop, game, name="Sprig")) == {"name": "Type “Spring” to delete it."}
    assert "Nothing was deleted" in text(delete(laptop, game, revision=1))
    assert Campaign.objects.exists()


def test_nothing_is_deleted_if_the_backup_fails(game, laptop, monkeypatch):
    def full_disk(occasion):
        raise Refusal("The disk is full.")

    monkeypatch.setattr(backups, "take", full_disk)

    assert "Nothing was deleted. The disk is full." in text(delete(laptop, game))
    assert Campaign.objects.exists()
