import html
import re

import pytest
from django.utils.html import strip_tags

from campaign.hall import phases
from campaign.hall.storage import audit, restart
from campaign.hall.tourney import founding
from campaign.models import Campaign
from campaign.rules.refusal import Refusal
from campaign.services import setup
from campaign.services.cast import Cast
from campaign.services.today import Today
from jousts.models import Bout, Challenge, PlayerSheet
from jousts.services.knockout_state import draw_at
from tests.hall.tourney.riders import HEADINGS, pasted
from tests.pages import post

pytestmark = pytest.mark.usefixtures("no_backups")

OF_A_CAMPAIGN = re.compile(
    r"\b(Houses?|renown|infamy|wagers?|stakes?|staked"
    r"|Dawn|High Noon|Round 1|paused|purses?|regions?|realm)\b",
    re.IGNORECASE,
)


@pytest.fixture
def tourney(laptop):
    post(laptop, "/tourneys/new", name="Midsummer", pasted=pasted(4, npcs=[2, 3]))
    return Campaign.objects.get(slug="midsummer")


def draw(laptop, tourney):
    riders = [rider.subject for rider in (*tourney.players.all(), *tourney.npcs.all())]
    seeds = {
        f"seed_{subject.replace(':', '_')}": n
        for subject, n in zip(riders, (1, 4, 2, 3), strict=True)
    }
    url = f"/c/midsummer/jousts/{founding.joust_of(tourney).pk}/knockout"
    post(laptop, url, **{"riders": riders, "seeding": "hand", **seeds})


def words_of(response):
    assert response.status_code == 200
    return html.unescape(strip_tags(re.sub(r"(?s)<template.*?</template>", "", response.text)))


def test_sent_twice_it_makes_one_tourney(laptop):
    form = {"name": "Midsummer", "pasted": pasted(), "key": "one-tap"}
    for _ in range(2):
        post(laptop, "/tourneys/new", **form)

    [tourney] = Campaign.objects.filter(is_tourney=True)
    assert (tourney.players.count(), tourney.npcs.count()) == (2, 11)
    assert audit.faults(tourney) == []


def test_a_list_with_a_fault_makes_nothing(laptop):
    answer = post(laptop, "/tourneys/new", name="Midsummer", pasted=pasted() + "\nZed,99")

    assert "Row 15" in answer.text
    assert not Campaign.objects.filter(is_tourney=True).exists()


def test_no_page_of_it_speaks_of_houses_phases_or_wagers(laptop, tourney, phone_of):
    phone = phone_of(tourney.players.first())

    def found():
        bouts = [f"bouts/{pk}" for pk in Bout.objects.values_list("pk", flat=True)]
        rider = tourney.players.first().pk
        own = [f"players/{rider}", f"players/{rider}/sheet", f"npcs/{tourney.npcs.first().pk}"]
        pages = [
            *((laptop, path) for path in ("desk", "riders", "board", "herald", *own, *bouts)),
            *((laptop, path) for path in ("history", "history/print")),
            *((phone, path) for path in ("ledger", "ledger/brackets", "ledger/history")),
        ]
        return {
            (path, word)
            for client, path in pages
            for word in OF_A_CAMPAIGN.findall(
                words_of(client.get(f"/c/midsummer/{path}", follow=True))
            )
        }

    assert found() == set()
    draw(laptop, tourney)
    players, npcs = Challenge.objects.all()
    post(laptop, f"/c/midsummer/challenges/{npcs.pk}/ride-whole")
    post(laptop, f"/c/midsummer/challenges/{players.pk}/open", scorer="riders", sure="yes")
    assert Bout.objects.count() == 2
    assert found() == set()


def test_more_riders_can_be_entered_until_the_draw_and_sheets_replaced_after(laptop, tourney):
    post(laptop, "/c/midsummer/riders", pasted=f"{HEADINGS}\nZed,3,0,3,0,3,0,0,")
    assert tourney.players.count() == 3
    tourney.players.filter(name="Zed").update(retired=True)
    riders = [rider.subject for rider in tourney.npcs.all()]
    url = f"/c/midsummer/jousts/{founding.joust_of(tourney).pk}/knockout"
    post(laptop, url, riders=riders, seeding="lot")

    late = post(laptop, "/c/midsummer/riders", pasted=f"{HEADINGS}\nYan,3,0,3,0,3,0,0,")
    post(
        laptop,
        "/c/midsummer/riders",
        pasted="Name,Fighting,Animal Handling,Endurance\nser aldous,9,3,3",
    )

    assert "Undo the draw first" in late.text
    sheet = PlayerSheet.objects.get(player__name="Ser Aldous")
    assert (sheet.fighting, sheet.armour) == (9, 5)


def test_starting_again_keeps_the_riders_and_clears_the_draw(laptop, tourney):
    draw(laptop, tourney)
    joust = founding.joust_of(tourney)

    restart.start_again(setup.control(tourney))
    assert draw_at(joust.pk, Cast(tourney)) is None

    draw(laptop, tourney)
    assert len(draw_at(joust.pk, Cast(tourney)).queued) == 2


def test_it_has_no_phases(tourney):
    with pytest.raises(Refusal, match="no phases"):
        phases.advance(setup.control(tourney), Today.of(tourney).phase.pk)
