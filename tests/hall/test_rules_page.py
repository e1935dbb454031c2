import re
from pathlib import Path

from django.test import Client

from tests.pages import post, text

ROOT = Path(__file__).parents[2]


def clause(page, number):
    return page.split(f'id="{number}"')[1].split('class="clause"')[0]


def test_a_player_reads_the_rules_with_this_campaigns_rulings(game, phone_of):
    game.rule(passes=5)
    game.configure(opening_renown=7)

    page = text(phone_of(game.maud).get(game.url("rules")))

    assert "a tilt has 5 regular passes" in clause(page, "T9")
    assert "starts with 7 renown" in clause(page, "L1")
    assert "In this campaign" not in text(Client().get("/rules"))


def test_every_clause_that_a_refusal_cites_is_on_the_page(db):
    files = [file for app in ("campaign", "jousts") for file in (ROOT / app).rglob("*.py")]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    cited = set(re.findall(r'"([CLJBWKT]\d+)"', source))

    anchors = set(re.findall(r'class="clause" id="(\w+)"', text(Client().get("/rules"))))

    assert len(cited) > 30
    assert cited <= anchors


def test_a_refusal_links_to_its_clause_as_a_notice_or_beside_a_field(game, laptop):
    game.to_the_lists()
    bout = game.challenge(3)

    outsider = post(
        laptop,
        game.url("bouts/challenge"),
        challenger=game.yelena.pk,
        challenged=game.wren.pk,
        renown=1,
    )
    short = post(laptop, game.url(f"bouts/{bout.pk}/answer"), renown=1)

    assert game.url("rules#W1") in text(outsider)
    assert game.url("rules#W3") in text(short)
