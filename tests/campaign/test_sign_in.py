from datetime import timedelta

import pytest
from django.test import Client

from campaign.models import Account, Invitation
from campaign.services import accounts, signin
from tests.pages import post, text


def is_in(client, url):
    return client.get(url).status_code == 200


def test_a_code_is_read_whatever_its_case_and_spacing(game, client):
    code = game.maud.code.lower()

    client.post("/join", {"code": f" {code[:3]}-{code[3:]} "})

    assert "Maud" in text(client.get(game.url("ledger")))


def test_a_wrong_code_is_kept_beside_its_sentence(db, client):
    page = text(client.post("/join", {"code": "WRONG"}))

    assert "No player has that code" in page
    assert 'value="WRONG"' in page


@pytest.mark.parametrize("renew", [signin.reissue, lambda *who: signin.recast(*who, "Another")])
def test_renewing_a_seat_ends_its_link_code_and_logins(game, control, phone_of, renew):
    link, code, phone = game.maud.link, game.maud.code, phone_of(game.maud)

    renew(control, game.maud)

    assert not is_in(phone, game.url("ledger"))
    assert Client().get(f"/p/{link}").status_code == 404
    assert "No player has that code" in text(Client().post("/join", {"code": code}))
    assert is_in(phone_of(game.maud), game.url("ledger"))


def test_an_invitation_survives_a_preview_and_is_spent_by_one_sign_in(game, laptop):
    link = laptop.post("/control/invite").context["path"]
    bea, latecomer = Client(), Client()
    assert is_in(bea, link)

    bea.post(link, {"name": "Bea"})

    assert is_in(bea, game.url("desk"))
    assert latecomer.post(link, {"name": "Cy"}).status_code == 404


def test_an_invitation_cannot_take_over_an_account_and_is_not_spent_by_trying(ada, client):
    link = f"/welcome/{accounts.invite_an_owner(ada)}"

    assert "already an account called Ada" in text(client.post(link, {"name": "ada"}))
    assert is_in(client, link)


def test_the_consoles_link_gets_back_into_a_closed_account(game, ada, client):
    accounts.dismiss(ada, by=Account.objects.create(name="Bea", is_owner=True))

    client.post(f"/welcome/{accounts.invite_an_owner(None)}", {"name": "Ada"})

    assert client.get(game.url("desk")).wsgi_request.user == ada


def test_a_link_lapses(ada):
    token = accounts.invite_an_owner(ada)
    Invitation.objects.update(expires=Invitation.objects.get().expires - timedelta(hours=25))

    assert accounts.invitation(token) is None


def test_signing_in_leads_on_only_to_this_server(db, client):
    link = f"/welcome/{accounts.invite_an_owner(None)}?next=//elsewhere.invalid/"

    assert client.post(link, {"name": "Bea"}).url == "/"


def test_there_is_no_password_until_one_is_set(game, client):
    first = Client()
    first.post(f"/welcome/{accounts.invite_an_owner(None)}", {"name": "Bea"})
    assert not Account.objects.get(name="Bea").has_usable_password()

    post(first, "/control/password", password="a long enough one")
    client.post("/sign-in", {"username": "bea", "password": "a long enough one"})

    assert is_in(client, game.url("desk"))
    assert is_in(first, game.url("desk"))


def test_closing_an_account_signs_it_out(game, ada, laptop):
    accounts.dismiss(ada, by=Account.objects.create(name="Bea", is_owner=True))

    assert not is_in(laptop, game.url("desk"))
