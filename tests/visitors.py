"""Test clients, each signed in as someone."""

from django.test import Client

from campaign.models import Role
from campaign.services import accounts


def as_control(account):
    client = Client()
    client.force_login(account)
    client.get("/account")  # The first page of the day renews a sign-in, which is a write.
    return client


def as_organiser(invited_by):
    client = Client()
    client.post(f"/welcome/{accounts.invite(invited_by, Role.ORGANISER)}", {"name": "Olive"})
    return client


def as_player(player):
    client = Client()
    client.get(f"/p/{player.link}")
    return client
