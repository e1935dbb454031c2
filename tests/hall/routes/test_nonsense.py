"""Nonsense in every field of every route. Nobody keeps the list of fields."""

import copy
import re
from contextlib import contextmanager

import pytest
from django.forms import BaseForm
from django.http import QueryDict

from tests import source
from tests.game import rolled_back
from tests.pages import post, text
from tests.routes import routes

NONSENSE = ["", "-1", "1.5", "²", "\0", "<b>" * 200]


def written_fields():
    """Those that a form declares, a template sends, or a view reads by name."""
    fields = set()
    for defined in source.definitions():
        if isinstance(defined, type) and issubclass(defined, BaseForm):
            fields.update(getattr(defined, "base_fields", ()))
    for template in (source.ROOT / "templates").rglob("*.html"):
        sent = r'<(?:input|button|select|textarea)\b[^>]* name="([\w-]+)"'
        fields.update(re.findall(sent, template.read_text()))
    for module in source.files():
        read = r'(?:GET|POST|data)\.get\("(\w+)"|"(\w+)" (?:not )?in request\.(?:GET|POST)'
        fields.update(map("".join, re.findall(read, module.read_text())))
    return fields


@contextmanager
def fields_read():
    """Collects what requests are asked for, which takes in fields whose names are made up late."""
    read = set()

    def noting(method):
        def noted(self, name, *args, **kwargs):
            read.add(name)
            return method(self, name, *args, **kwargs)

        return noted

    with pytest.MonkeyPatch.context() as patch:
        for name in ("__getitem__", "__contains__", "getlist"):
            patch.setattr(QueryDict, name, noting(getattr(QueryDict, name)))
        yield read


def send(client, path, fields):
    """Both ways, leaving the game and the client's sign-in as they were."""
    cookies = copy.deepcopy(client.cookies)
    with rolled_back():
        assert client.get(path, fields).status_code < 500, (path, fields)
        assert post(client, path, **fields).status_code < 500, (path, fields)
    client.cookies = cookies


@pytest.mark.thorough
@pytest.mark.parametrize("nonsense", ["9" * 30, *NONSENSE], ids=lambda junk: ascii(junk[:3]))
def test_nonsense_in_every_field_never_breaks_a_page(ids, client_for, no_backups, nonsense):
    fields = written_fields() | {"waive:J1/dawn"}

    for route in routes():
        while True:
            with fields_read() as read:
                path = route.path("spring", **ids)
                send(client_for[route.access], path, dict.fromkeys(fields, nonsense))
            if read <= fields:
                break
            fields |= read

    # One found in each way: in a form, a template, a view, and only as it is read.
    assert {"gifts_by_phone", "deed", "another", "a-fighting"} <= fields


@pytest.mark.thorough
@pytest.mark.parametrize("nonsense", ["9" * 30, "\0"], ids=ascii)
def test_nor_does_nonsense_in_one_field_alone(ids, client_for, no_backups, nonsense):
    """Sent together, one field can keep a view from reading another."""
    tried = set()

    for route in routes():
        client, path = client_for[route.access], route.path("spring", **ids)
        with fields_read() as read:
            send(client, path, {})
        for field in sorted(read):
            send(client, path, {field: nonsense})
        tried |= read

    assert {"banner", "carrier"} <= tried


def test_a_large_body_or_field_is_refused_with_a_sentence(game, laptop):
    body = post(laptop, game.url("alliances/new"), name="x" * 300_000)
    field = post(laptop, game.url("alliances/new"), name="x" * 61)

    assert (body.status_code, field.status_code) == (400, 422)
    assert "too large" in text(body)
    assert "at most 60 characters" in text(field)


@pytest.mark.parametrize("path", ["/p/%00", "/welcome/%00", "/backups/download/%00", "/c/%00/desk"])
def test_a_nul_in_an_address_finds_nothing(laptop, path):
    assert 400 <= laptop.get(path).status_code < 500
