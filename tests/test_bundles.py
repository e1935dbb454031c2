import re

import pytest
from django.conf import settings

from campaign.config import bundles
from tests import source

LINKED = re.compile(r'(?:href|src)="(/static/[^"]+)"')


def test_a_phone_loads_four_files_and_keeps_them_for_good(game, phone_of, client):
    linked = LINKED.findall(phone_of(game.maud).get(game.url("ledger")).text)

    assert len(linked) == 4
    for address in linked:
        assert "immutable" in client.get(address)["Cache-Control"], address


def test_every_name_in_a_template_is_a_file():
    text = "".join(path.read_text("utf-8") for path in (source.ROOT / "templates").rglob("*.html"))
    for block, kind in (("styles", "css"), ("scripts", "js")):
        lists = re.findall(rf"{{% block {block} %}}(?:{{{{ block.super }}}})?(.*?){{%", text)
        names = {name for listed in lists for name in listed.split()}
        assert names
        assert names <= bundles.sources(kind).keys()


def test_every_module_imports_and_exports_only_in_ways_that_can_be_joined():
    for name in bundles.sources("js"):
        left = re.findall(r"(?m)^(?:import|export|await)\b.*", bundles.joined((name,), "js"))
        assert left == [], name


def test_a_module_comes_once_and_after_those_that_it_imports():
    order = re.findall(r'(?m)^modules\["(.*?)"\]', bundles.joined(("live", "panels"), "js"))

    assert len(order) == len(set(order))
    assert order.index("morph") < order.index("panels") < order.index("live")


def test_an_import_under_another_name_is_joined_as_valid_code(monkeypatch):
    modules = {"a": 'import { one as first, two } from "./b.js";\n', "b": "export const one = 1;\n"}
    monkeypatch.setattr(bundles, "sources", lambda kind: modules)

    assert 'const { one: first, two } = modules["b"];' in bundles.joined.__wrapped__(("a",), "js")


@pytest.mark.parametrize("asked", ["base,nothing.css", "../js/app.css", "base.js", ",.css"])
def test_a_name_that_is_no_file_is_not_found(db, client, asked):
    assert client.get(f"{settings.STATIC_URL}joined/{asked}").status_code == 404
