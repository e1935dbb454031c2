from tests.game import Game, create_campaign, rolled_back
from tests.pages import post, text
from tests.routes import routes


def test_one_campaigns_rows_cannot_be_reached_through_another(ids, game, client_for, phone_of):
    """A view looks up its row before it reads its form, so a post with no fields must get there."""
    autumn = Game(create_campaign("Autumn"))
    autumn.to_the_lists()
    stranger_for = client_for | {"player": phone_of(autumn.maud)}
    before = game.state()

    for route in routes():
        if "<slug:slug>" not in route.pattern or "<int:" not in route.pattern:
            continue
        path, stranger = route.path("autumn", **ids), stranger_for[route.access]
        answers = {stranger.get(path).status_code, post(stranger, path).status_code}
        assert answers in ({404}, {404, 405}), path
        # The same post finds the row in its own campaign. Only a tilt has odds, and this is none.
        with rolled_back():
            at_home = post(client_for[route.access], route.path("spring", **ids))
        assert at_home.status_code != 404 or route.name.startswith("odds"), path

    assert game.state() == before


def test_nor_named_in_its_forms(ids, game, laptop):
    autumn = Game(create_campaign("Autumn"))
    award = {"players": game.maud.pk, "renown": 1, "reason": "x", "deed": "award"}

    assert "not in this campaign" in text(post(laptop, autumn.url("purses/award"), **award))
    assert game.purse(game.maud) == (1, 3)
