from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.hall.chronicle.line_counts import lines_seen_by
from campaign.rules.tokens import Tokens
from campaign.services import awards, history
from jousts.services import replies
from tests.pages import text
from tests.routes import routes


def test_each_player_is_counted_the_lines_that_they_may_read(game, control):
    players = list(game.campaign.players.values_list("pk", flat=True))

    def agrees():
        readable = {pk: game.campaign.actions.seen_by(pk).count() for pk in players}
        return lines_seen_by(game.campaign, players) == readable

    assert agrees()
    game.advance()
    replies.attend(control, game.announce(), [game.soren])
    awards.award(control, [game.wren, game.maud], Tokens(1), "A feast")
    assert agrees()
    dawn = game.advance_to("dawn")
    assert agrees()
    history.undo(control, dawn)
    assert agrees()


def test_a_hall_of_phones_is_counted_in_two_queries(game):
    game.advance()
    lines_seen_by(game.campaign, [game.maud.pk])

    with CaptureQueriesContext(connection) as made:
        lines_seen_by(game.campaign, range(100))

    assert len(made) == 2


def test_no_page_of_the_chronicle_follows_play(game, laptop, phone_of):
    readers = {"staff": laptop, "player": phone_of(game.maud)}
    ours = [r for r in routes() if "history" in r.pattern and "." not in r.pattern]
    pages = [readers[r.access].get(r.path("spring")) for r in ours if "<int:pk>" not in r.pattern]

    assert [page.status_code for page in pages] == [200] * len(pages)
    assert len(pages) >= 10
    assert not any("data-follow" in text(page) for page in pages)
