from datetime import timedelta

import pytest
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign.models import Account, Invitation, Role
from campaign.services import accounts
from tests.pages import post, text


@pytest.fixture
def olive(organiser):
    return Account.objects.get(name="Olive")


def may_write(client, game):
    return post(client, game.url("alliances/new"), name="The Third").status_code != 403


def come_in(link, **fields):
    client = Client()
    client.post(link, fields)
    return client


def test_an_organiser_who_comes_back_by_the_consoles_link_is_still_an_organiser(game, olive):
    back = come_in(f"/welcome/{accounts.invite(None)}", name="olive")

    assert "read-only" in text(back.get(game.url("desk")))
    assert not may_write(back, game)


def test_control_changes_a_role_on_purpose(game, laptop, organiser, olive):
    post(laptop, f"/control/{olive.pk}/role", role="control")
    assert may_write(organiser, game)

    post(laptop, f"/control/{olive.pk}/role", role="organiser")
    assert not may_write(organiser, game)


def test_nobody_changes_their_own_role(ada, laptop):
    assert "your own role" in text(post(laptop, f"/control/{ada.pk}/role", role="organiser"))
    assert Account.objects.get(pk=ada.pk).is_control


def test_one_who_is_made_an_organiser_cannot_come_back_by_a_link_of_their_own(ada):
    token = accounts.invite(ada)

    accounts.change_role(ada, Role.ORGANISER, by=Account.objects.create(name="Bea"))

    assert accounts.invitation(token) is None


def test_a_fresh_link_leads_back_into_an_account_with_no_password(game, laptop, olive):
    back = come_in(laptop.post(f"/control/{olive.pk}/link").context["path"])

    assert "Olive" in text(back.get("/"))
    assert not may_write(back, game)
    assert Account.objects.count() == 2


def test_a_fresh_link_ends_the_one_before_it(ada, olive):
    first, second = accounts.invite_back(olive, ada), accounts.invite_back(olive, ada)

    assert (accounts.invitation(first), accounts.invitation(second).account) == (None, olive)


def test_reopening_an_account_does_not_revive_its_old_sign_ins(ada, laptop, organiser, olive):
    accounts.dismiss(olive, by=ada)

    back = come_in(laptop.post(f"/control/{olive.pk}/link").context["path"])

    assert back.get("/account").status_code == 200
    assert organiser.get("/account").status_code == 302


def test_closing_an_account_ends_the_link_into_it(ada, olive):
    token = accounts.invite_back(olive, ada)

    accounts.dismiss(olive, by=ada)

    assert accounts.invitation(token) is None


def test_an_unused_invitation_is_listed_until_it_is_withdrawn(ada, laptop, client):
    token = accounts.invite(ada, Role.ORGANISER)
    withdraw = f"/invitations/{Invitation.objects.get().pk}/withdraw"
    assert "For a new Organiser" in text(laptop.get("/control"))

    post(laptop, withdraw)

    assert "For a new Organiser" not in text(laptop.get("/control"))
    assert client.get(f"/welcome/{token}").status_code == 404
    assert "already been used, or withdrawn" in text(post(laptop, withdraw))


def test_an_organiser_sets_a_password(organiser, client):
    post(organiser, "/control/password", password="a long enough one")

    client.post("/sign-in", {"username": "Olive", "password": "a long enough one"})

    assert client.get("/account").status_code == 200


@pytest.mark.parametrize("typed", ["émile", "ÉMILE", "e\u0301mile"])
def test_a_name_signs_in_whatever_its_case(db, client, typed):
    come_in(f"/welcome/{accounts.invite(None)}", name="Émile", password="a long enough one")

    client.post("/sign-in", {"username": typed, "password": "a long enough one"})

    assert "Émile" in text(client.get("/account"))


def test_signing_out_of_a_ledger_leaves_control_signed_in(game, laptop):
    laptop.get(f"/p/{game.maud.link}")
    assert f'name="seat" value="{game.campaign.pk}"' in text(laptop.get(game.url("ledger")))

    post(laptop, "/sign-out", seat=game.campaign.pk)

    assert laptop.get(game.url("ledger")).status_code == 302
    assert laptop.get(game.url("desk")).status_code == 200


def test_a_sign_in_lapses_only_when_it_goes_unused(game, laptop, phone_of, monkeypatch):
    phone, idle, start = phone_of(game.maud), phone_of(game.wren), timezone.now()

    for days in (10, 20, 30):
        monkeypatch.setattr(timezone, "now", lambda days=days: start + timedelta(days=days))
        assert laptop.get(game.url("desk")).status_code == 200
        assert phone.get(game.url("ledger")).status_code == 200

    assert idle.get(game.url("ledger")).status_code == 302


def test_a_page_is_still_read_when_its_sign_in_cannot_be_renewed(game, ada, client, monkeypatch):
    def full_disk(*args, **kwargs):
        raise UpdateError

    client.force_login(ada)
    monkeypatch.setattr(SessionStore, "save", full_disk)

    assert client.get(game.url("desk")).status_code == 200


def test_a_stranger_is_given_no_session(game, client):
    client.get(game.url("herald"))

    assert not Session.objects.exists()


def test_signing_out_asks_first_until_there_is_a_password(db):
    client = come_in(f"/welcome/{accounts.invite(None)}", name="Bea")
    assert "Sign out? You have no password" in text(client.get(reverse("team")))

    post(client, reverse("password"), password="a long enough phrase")

    assert "Sign out?" not in text(client.get(reverse("team")))


def test_unused_links_are_told_apart_by_when_they_were_made(ada, laptop):
    times = [timezone.localtime() - timedelta(seconds=ago) for ago in (10, 20)]
    for made in times:
        link = accounts.invitation(accounts.invite(ada))
        link.expires = made + accounts.LINK_LIFETIME
        link.save()

    listing = text(laptop.get(reverse("team")))

    assert all(f"Made at {made:%H:%M:%S}" in listing for made in times)


@pytest.mark.parametrize("url", ["", "http://hall.example/welcome"])
def test_an_invitation_speaks_of_scanning_only_beside_a_code(laptop, monkeypatch, url):
    monkeypatch.setattr("campaign.views.accounts.hall_url", lambda request, path: url)

    assert ("scan this" in text(laptop.post(reverse("invite")))) == bool(url)


def test_organisers_are_shown_their_way_in(db):
    assert "I am Control or an organiser" in text(Client().get("/join"))
