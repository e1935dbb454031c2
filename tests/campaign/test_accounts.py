from datetime import timedelta

import pytest
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign.models import Account, Campaign, Invitation, Role
from campaign.services import accounts
from tests.game import Game, create_campaign
from tests.pages import post, text
from tests.visitors import invited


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
    back = come_in(f"/welcome/{accounts.invite_an_owner(None)}", name="olive")

    assert "read-only" in text(back.get(game.url("desk")))
    assert not may_write(back, game)


def test_control_changes_a_role_on_purpose(game, laptop, organiser, olive):
    post(laptop, game.url(f"team/{olive.pk}/role"), role="control")
    assert may_write(organiser, game)

    post(laptop, game.url(f"team/{olive.pk}/role"), role="organiser")
    assert not may_write(organiser, game)


def test_nobody_changes_their_own_role(game, ada, laptop):
    game.campaign.roles.create(account=ada, role=Role.CONTROL)
    own_role = post(laptop, game.url(f"team/{ada.pk}/role"), role="organiser")
    ownership = post(laptop, f"/control/{ada.pk}/owner", is_owner="no")

    assert "your own role" in text(own_role)
    assert "your own role" in text(ownership)
    assert may_write(laptop, game)


def test_one_who_loses_a_role_cannot_come_back_by_a_link_of_their_own(game, ada, olive):
    accounts.change_role(olive, game.campaign, Role.CONTROL, by=ada)
    tokens = [accounts.invite(olive, game.campaign, Role.CONTROL), accounts.invite_an_owner(ada)]

    accounts.change_role(olive, game.campaign, Role.ORGANISER, by=ada)
    accounts.change_ownership(ada, by=olive, is_owner=False)

    assert [accounts.invitation(token) for token in tokens] == [None, None]


def test_an_account_sees_only_the_campaigns_in_which_it_has_a_role(game, ada, organiser):
    autumn = create_campaign("Autumn")
    assert "Autumn" not in text(organiser.get("/"))
    assert organiser.get("/c/autumn/muster").status_code == 403

    organiser.post(f"/welcome/{accounts.invite(ada, autumn, Role.CONTROL)}")

    assert Account.objects.count() == 2, "they joined as themselves"
    assert may_write(organiser, Game(autumn))
    assert not may_write(organiser, game)
    assert organiser.get("/backups").status_code == 403


def test_control_of_one_campaign_gets_no_link_into_an_account_that_can_do_more(game, ada, olive):
    cal = invited(ada, Role.CONTROL, "Cal")
    earlier = cal.post(game.url(f"team/{olive.pk}/link")).context["path"]

    accounts.change_role(olive, create_campaign("Autumn"), Role.ORGANISER, by=ada)

    assert Client().get(earlier).status_code == 404
    assert "Only an owner" in text(cal.post(game.url(f"team/{olive.pk}/link")))
    assert cal.post(game.url(f"team/{ada.pk}/link")).status_code == 404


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
    token = accounts.invite(ada, Campaign.objects.get(), Role.ORGANISER)
    withdraw = f"/invitations/{Invitation.objects.get().pk}/withdraw"
    assert "For an organiser in Spring" in text(laptop.get("/control"))

    post(laptop, withdraw)

    assert "For an organiser in Spring" not in text(laptop.get("/control"))
    assert client.get(f"/welcome/{token}").status_code == 404
    assert "already been used, or withdrawn" in text(post(laptop, withdraw))


def test_an_organiser_sets_a_password(organiser, client):
    post(organiser, "/control/password", password="a long enough one")

    client.post("/sign-in", {"username": "Olive", "password": "a long enough one"})

    assert client.get("/account").status_code == 200


@pytest.mark.parametrize("typed", ["émile", "ÉMILE", "e\u0301mile"])
def test_a_name_signs_in_whatever_its_case(db, client, typed):
    come_in(
        f"/welcome/{accounts.invite_an_owner(None)}", name="Émile", password="a long enough one"
    )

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
    client = come_in(f"/welcome/{accounts.invite_an_owner(None)}", name="Bea")
    assert "Sign out? You have no password" in text(client.get(reverse("accounts")))

    post(client, reverse("password"), password="a long enough phrase")

    assert "Sign out?" not in text(client.get(reverse("accounts")))


def test_unused_links_are_told_apart_by_when_they_were_made(ada, laptop):
    times = [timezone.localtime() - timedelta(seconds=ago) for ago in (10, 20)]
    for made in times:
        link = accounts.invitation(accounts.invite_an_owner(ada))
        link.expires = made + accounts.LINK_LIFETIME
        link.save()

    listing = text(laptop.get(reverse("accounts")))

    assert all(f"Made at {made:%H:%M:%S}" in listing for made in times)


@pytest.mark.parametrize("url", ["", "http://hall.example/welcome"])
def test_an_invitation_speaks_of_scanning_only_beside_a_code(laptop, monkeypatch, url):
    monkeypatch.setattr("campaign.views.accounts.hall_url", lambda request, path: url)

    assert ("scan this" in text(laptop.post(reverse("invite")))) == bool(url)


def test_organisers_are_shown_their_way_in(db):
    assert "I am Control or an organiser" in text(Client().get("/join"))
