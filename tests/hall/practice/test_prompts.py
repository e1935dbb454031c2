import pytest
from django.urls import reverse

from campaign.hall.daybreak import inbox
from campaign.hall.practice import riding, wagering
from campaign.hall.screens.practice.prompts import prompt
from campaign.models import Role
from campaign.rules.battles import Army
from campaign.rules.tokens import Tokens
from campaign.services import awards, history
from campaign.services.battlefield import verdicts
from campaign.services.battlefield.spoils import Spoils
from jousts.services import scorekeeping
from tests.pages import post
from tests.visitors import invited


@pytest.mark.thorough
def test_following_the_prompts_runs_a_whole_round(practice, laptop, monkeypatch):
    monkeypatch.setattr(riding, "DISPUTES", 0)
    monkeypatch.setattr(wagering, "DECLINES", 0)

    def says():
        return prompt(practice.state).heading

    def wait_for(heading):
        while says() != heading:
            assert practice.play(), f"Stuck at “{says()}”"

    def accept(sort, **fields):
        state = practice.state
        for dispatch in inbox.unsettled(state.campaign, state.today):
            if dispatch.sort == sort:
                address = f"/c/practice/inbox/{dispatch.pk}/accept"
                assert post(laptop, address, **fields).status_code == 200

    assert says() == "Start the clock."
    practice.start()
    assert says() == "Wait for a joust."
    wait_for("Announce a joust.")
    accept("joust", deed="announce")
    assert says() == "Move on to Day Break."
    practice.advance()
    assert says() == "Wait for a battle order."
    sent = " ".join(action.sentence for action in practice.play_out())
    for words in ("will not attend", "travels to", "a battle order", "a note"):
        assert words in sent
    assert says() == "Accept the battle orders."
    accept("order")
    assert says() == "Move on to High Noon."
    practice.advance()

    fights = list(practice.state.battlefield.fights.values())
    assert len(fights) == 2
    for fight in fights:
        assert says() == "Give a verdict."
        verdicts.close(practice.control, fight.battle, Spoils(Army.DEFENCE, None, {}))
    assert says() == "Wait for a pair of riders."
    wait_for("Open a bout.")
    [[pair]] = practice.state.queued.values()
    # It is not asked whether riders with no phone should keep the score.
    assert (
        post(
            laptop, reverse("open-pair", args=["practice", pair.matchup.pk]), scorer="riders"
        ).status_code
        == 200
    )
    assert says() == "Watch them ride."
    wait_for("Confirm the result.")
    state = practice.state
    scorekeeping.confirm(
        practice.control, state.bouts[0], state.open_bouts[0].unconfirmed.victor.side
    )

    assert says() == "Move on to Gloaming."
    practice.advance()
    assert says() == "Make an award."
    award = awards.award(practice.control, practice.hosts[:1], Tokens(1), "Fine play")
    assert says() == "You have run a whole round."
    history.undo(practice.control, award)
    assert says() == "Make an award."
    assert practice.hall.refused == {}


def test_every_tab_has_them_but_only_for_control(practice, ada, laptop):
    link = practice.hosts[0].link
    for tab in ("desk", "orders", "board", "people", "history"):
        page = laptop.get(f"/c/practice/{tab}").text
        assert "Start the clock." in page
        assert link in page

    for role in (Role.ORGANISER, Role.REFEREE):
        other = invited(ada, role, role.label, "practice")
        assert (orders := other.get("/c/practice/orders")).status_code == 200
        assert link not in orders.text
        assert other.get("/c/practice/live?panels=practice-0").status_code == 403
