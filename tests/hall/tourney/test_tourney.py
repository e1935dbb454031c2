import html
import re
from itertools import chain
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags

from campaign.hall import phases
from campaign.hall.storage import audit, restart
from campaign.hall.tourney import founding
from campaign.models import Campaign
from campaign.rules.refusal import Refusal
from campaign.services import setup
from campaign.services.cast import Cast
from campaign.services.today import Today
from jousts.display.brackets import BracketDisplay
from jousts.models import Bout, Challenge, Npc, PlayerSheet
from jousts.rules.tilt.markup import Markup
from jousts.services.knockout_state import draw_at
from tests.hall.roster.sheets import sample
from tests.hall.tourney.riders import HEADINGS, carried, found_with, pasted
from tests.pages import post, put_right, text

pytestmark = pytest.mark.usefixtures("no_backups")

OF_A_CAMPAIGN = re.compile(
    r"\b(Houses?|renown|infamy|wagers?|stakes?|staked"
    r"|Dawn|High Noon|Round 1|paused|purses?|regions?|realm)\b",
    re.IGNORECASE,
)


def enter_more(laptop, listing, **fields):
    preview = laptop.post("/c/midsummer/riders/preview", {"pasted": listing})
    return post(laptop, "/c/midsummer/riders/enter", **carried(preview), **fields)


@pytest.fixture
def tourney(laptop):
    found_with(laptop, pasted=pasted(4, npcs=[2, 3]))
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
    form = carried(laptop.post("/tourneys/new", {"name": "Midsummer", "pasted": pasted()}))
    for _ in range(2):
        post(laptop, "/tourneys/confirm", key="one-tap", **form)

    [tourney] = Campaign.objects.filter(is_tourney=True)
    assert (tourney.players.count(), tourney.npcs.count()) == (2, 11)
    assert audit.faults(tourney) == []


def test_a_list_with_a_fault_makes_nothing(laptop):
    answer = found_with(laptop, pasted=pasted() + "\nZed,99")

    assert "Row 15" in answer.text
    assert not Campaign.objects.filter(is_tourney=True).exists()


def test_no_page_of_it_speaks_of_houses_phases_or_wagers(laptop, tourney, phone_of):
    phone = phone_of(tourney.players.first())

    def found():
        bouts = [f"bouts/{pk}" for pk in Bout.objects.values_list("pk", flat=True)]
        rider = tourney.players.first().pk
        own = [
            f"players/{rider}/overview",
            f"players/{rider}/sheet",
            f"npcs/{tourney.npcs.first().pk}",
        ]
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


def test_riders_are_previewed_before_anything_is_saved_in_an_encoding_that_can_be_chosen(laptop):
    file = SimpleUploadedFile("riders.csv", sample("riders-windows-1250.csv"))
    preview = laptop.post("/tourneys/new", {"name": "Midsummer", "file": file})
    assert "Are these spelt rightly?" in text(preview)
    assert not Campaign.objects.filter(is_tourney=True).exists()

    chosen = carried(preview) | {"answer": "encoding=cp1250"}
    assert "Ser Paweł, Dame Łucja" in text(laptop.post("/tourneys/revise", chosen))
    post(laptop, "/tourneys/confirm", **chosen)

    names = Campaign.objects.get(slug="midsummer").players.values_list("name", flat=True)
    assert set(names) == {"Ser Paweł", "Dame Łucja"}


def test_a_rider_pasted_again_can_change_player_or_become_an_npc_and_back(laptop, tourney):
    def again(player, npc=""):
        listing = f"Name,Player,NPC,Fighting,Animal Handling,Endurance\nZed,{player},{npc},3,3,3"
        return enter_more(laptop, listing)

    def zed():
        rows = (kind.filter(name="Zed", retired=False) for kind in (tourney.players, tourney.npcs))
        [one] = chain(*rows)
        return one

    again("Sam Reed")
    link = zed().link
    assert "No row changes anything" in text(again("Sam Reed"))
    again("Sam Read")
    assert (zed().person, zed().link) == ("Sam Read", link)
    again("Kit")
    assert zed().person == "Kit"
    assert zed().link != link
    again("", "yes")
    assert isinstance(zed(), Npc)
    assert text(laptop.get(f"/c/{tourney.slug}/riders")).count(">Zed</a>") == 1
    again("Lee", "no")
    assert zed().person == "Lee"


@pytest.fixture
def six(laptop):
    """Ann, Bo, Cy, Di, Ed and Flo. Draws them by hand, with the seeds that are typed."""
    found_with(laptop, pasted=sample("six-riders.csv").decode())
    tourney = Campaign.objects.get(slug="midsummer")
    url = f"/c/midsummer/jousts/{founding.joust_of(tourney).pk}"

    def draw_by_hand(**seeds):
        players = {player.name: player for player in tourney.players.all()}
        typed = {f"seed_player_{players[name].pk}": seed for name, seed in seeds.items()}
        riders = [player.subject for player in players.values()]
        return post(laptop, f"{url}/knockout", riders=riders, seeding="hand", **typed)

    def drawn():
        joust = founding.joust_of(tourney)
        return BracketDisplay.of(joust, draw_at(joust.pk, Cast(tourney)))

    def walkover(match, victor):
        waiting = next(one.waiting_id for one in drawn().matches if one.number == match)
        return post(laptop, f"/c/midsummer/challenges/{waiting}/walkover", victor=victor)

    return SimpleNamespace(
        tourney=tourney,
        url=url,
        draw=draw_by_hand,
        walkover=walkover,
        drawn=drawn,
        lines=lambda stage: [one.line(Markup.TEXT) for one in drawn().stages[stage].matches],
    )


def test_a_typed_seed_is_that_riders_seed(six):
    assert "There are only 6 riders" in text(six.draw(Flo=7))

    six.draw(Flo=6, Ed=1)

    assert six.lines(0) == ["Ed has a bye", "Cy v Di", "Ann has a bye", "Bo v Flo"]


def test_a_late_rider_takes_a_byes_place_and_results_stand(laptop, six):
    six.draw()
    six.walkover(5, 0)
    enter_more(laptop, "Name,Fighting,Animal Handling,Endurance\nGus,4,3,4\nHal,4,3,4")
    gus, hal = (six.tourney.players.get(name=name).subject for name in ("Gus", "Hal"))
    offers = re.findall("a bye’s place, against (\\w+)", text(laptop.get(f"{six.url}/knockout")))
    assert offers == ["Bo", "Ann"]

    post(laptop, f"{six.url}/late-rider", rider=gus, match=6)
    assert six.lines(0)[1:3] == ["Di had a walkover against Ed", "Bo v Gus"]

    six.walkover(2, 0)
    for match in (6, 4):
        refused = post(laptop, f"{six.url}/late-rider", rider=hal, match=match)
        assert "has been taken, or its holder has begun" in text(refused)


def test_a_late_rider_against_the_top_seed_leaves_the_other_bye_as_it_was(laptop, six):
    six.draw()
    six.walkover(5, 0)
    enter_more(laptop, "Name,Fighting,Animal Handling,Endurance\nGus,4,3,4")

    post(laptop, f"{six.url}/late-rider", rider=six.tourney.players.last().subject, match=4)

    assert six.lines(0)[::2] == ["Ann v Gus", "Bo has a bye"]
    assert [one.number for one in six.drawn().matches if one.waiting_id] == [4, 7]


def test_when_both_are_struck_out_their_next_opponent_has_a_walkover(laptop, six, phone_of):
    six.draw()

    six.walkover(5, "neither")

    assert six.lines(0)[1] == "Di and Ed were both struck out"
    assert six.lines(1)[0] == "Ann has a walkover"
    di = phone_of(six.tourney.players.get(name="Di"))
    assert "Control struck you both out." in text(di.get("/c/midsummer/ledger"))

    result = six.tourney.settlements.last()
    put_right(laptop, f"/c/midsummer/results/{result.pk}", victor=1)
    assert six.lines(1)[0] == "Ann v Ed"


@pytest.mark.parametrize(("last", "champion"), [(0, "Bo"), ("neither", "None")])
def test_a_final_with_one_rider_or_none_ends_the_tourney(laptop, six, last, champion):
    six.draw()
    for match, victor in ((5, 0), (2, "neither"), (7, 0), (3, last)):
        six.walkover(match, victor)

    assert (six.drawn().is_over, str(six.drawn().champion)) == (True, champion)
    for path in ("desk", "board", "herald", "history"):
        assert laptop.get(f"/c/midsummer/{path}", follow=True).status_code == 200


def test_retiring_a_rider_who_is_in_the_draw_is_asked_about_and_then_shown(laptop, six):
    six.draw()
    retire = f"/c/midsummer/players/{six.tourney.players.first().pk}/retire"

    assert "Ann is in the draw." in text(post(laptop, retire))
    post(laptop, retire, sure="yes")

    assert "Ann is retired, and still in the draw" in text(laptop.get(f"{six.url}/knockout"))


def test_a_phone_in_a_tourney_is_offered_no_challenge_and_no_loser_reads_won(laptop, six, phone_of):
    ed = phone_of(six.tourney.players.get(name="Ed"))
    assert "Challenge someone" not in text(ed.get("/c/midsummer/ledger"))
    six.draw()
    post(
        laptop,
        f"/c/midsummer/challenges/{six.drawn().matches[1].waiting_id}/open",
        scorer="control",
    )
    post(laptop, f"/c/midsummer/bouts/{Bout.objects.get().pk}/call", winner=0)

    page = words_of(ed.get("/c/midsummer/ledger"))

    assert "Bout 1 · over" in page
    assert "Challenge someone" not in page


def test_more_riders_can_be_entered_and_sheets_replaced_after_the_draw(laptop, tourney):
    enter_more(laptop, f"{HEADINGS}\nZed,3,0,3,0,3,0,0,")
    assert tourney.players.count() == 3
    tourney.players.filter(name="Zed").update(retired=True)
    riders = [rider.subject for rider in tourney.npcs.all()]
    url = f"/c/midsummer/jousts/{founding.joust_of(tourney).pk}/knockout"
    post(laptop, url, riders=riders, seeding="lot")

    to_a_player = enter_more(laptop, f"{HEADINGS}\n{tourney.npcs.first()},3,0,3,0,3,0,0,no")
    enter_more(laptop, "Name,Fighting,Animal Handling,Endurance\nser aldous,9,3,3")

    assert "cannot change between player and NPC" in to_a_player.text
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
