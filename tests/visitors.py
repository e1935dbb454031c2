"""Test clients, each signed in as someone."""

from django.test import Client

from campaign.models import Campaign, Role
from campaign.services import accounts


def as_control(account):
    client = Client()
    client.force_login(account)
    client.get("/account")  # The first page of the day renews a sign-in, which is a write.
    return client


def invited(by, role, name, slug="spring"):
    client, campaign = Client(), Campaign.objects.get(slug=slug)
    client.post(f"/welcome/{accounts.invite(by, campaign, role)}", {"name": name})
    return client


def as_organiser(invited_by):
    return invited(invited_by, Role.ORGANISER, "Olive")


def as_referee(invited_by, name="Rae"):
    return invited(invited_by, Role.REFEREE, name)


def as_player(player):
    client = Client()
    client.get(f"/p/{player.link}")
    return client
