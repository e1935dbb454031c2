"""Posting a form as the pages do, and reading the answer."""

import html
import re
from enum import IntEnum


def post(client, url, **fields):
    return client.post(url, fields, headers={"HX-Request": "true"})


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
    return post(client, url, **filled_in(client, url) | {"device": "a"} | changes)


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
