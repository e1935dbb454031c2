"""Posting a form as the pages do, and reading the answer."""

import html
import re
from enum import IntEnum

from django.conf import settings
from django.contrib import auth

from campaign.models import Campaign
from campaign.views.actors import subject_of
from campaign.views.visitors import seated
from tests import taps


def post(client, url, headers=None, **fields):
    """As from that client's own page, which is current."""
    slug = re.match(r"(?:/c/([\w-]+))?", url)[1]
    campaign, who = slug and Campaign.objects.filter(slug=slug).first(), None
    # A stranger has no session, and the quick tilt's tests have no database.
    if settings.SESSION_COOKIE_NAME in client.cookies:
        is_players = campaign and "/ledger" in url
        who = seated(client.session, campaign) if is_players else auth.get_user(client)
    tap = taps.as_tapped(
        fields,
        actor=subject_of(who) if who and who.pk else "",
        device=taps.device_of(who),
        era=campaign.era if campaign else "",
        revision=campaign.revision if campaign else 0,
    )
    return client.post(url, tap, headers=taps.HEADERS | (headers or {}))


def save(client, url, **changes):
    return post(client, url, **taps.edited(**changes))


def filled_in(client, url, **query):
    """What that page's `form` would post, if nothing were changed."""
    values = {field.name: field.value() for field in client.get(url, query).context["form"]}
    return {
        name: getattr(value, "pk", int(value) if isinstance(value, IntEnum) else value)
        for name, value in values.items()
        if value is not None and value is not False
    }


def ask_to_put_right(client, url, **changes):
    """The answer that says what will change."""
    return post(client, url, **filled_in(client, url) | changes)


def put_right(client, url, **changes):
    """Open the page, change those fields, and agree to what it says will change."""
    return ask_to_put_right(
        client, url, **changes, sure=agreement(ask_to_put_right(client, url, **changes))
    )


def agreement(asked):
    found = re.search(r'name="sure" value="(\w+)"', text(asked))
    assert found, text(asked)
    return found[1]


def points(asked):
    """Each thing that will change, after the line that gives the new result."""
    return re.findall(r"<li>(.*?)</li>", text(asked))[1:]


def text(response):
    return html.unescape(response.content.decode())


def errors(response):
    """The sentence for each field."""
    return dict(re.findall(r'data-field="(\w+)">(.*?)(?: <a |</p>)', text(response)))
