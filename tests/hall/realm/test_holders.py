"""What the map shows, and to whom."""

import re

from campaign.hall.live.rendering import PanelId, render
from campaign.hall.live.state import CampaignState
from campaign.hall.realm.atlas import Atlas
from campaign.hall.realm.holders import realm_after, realm_now
from campaign.rules.battles import Army
from campaign.services import cast_changes, history, papers, setup
from campaign.services.cast import Cast
from tests.hall.live.drawing import drawn
from tests.pages import text


def realm(game, after=None):
    atlas = Atlas(Cast(game.campaign))
    return realm_now(atlas, game.today) if after is None else realm_after(atlas, after)


def sites(game, after=None):
    return {site.region.name: site for site in realm(game, after).sites}


def figure(client, url):
    """Less the revisions of its panels, which any action raises."""
    found = re.search(r"<figure.*</figure>", client.get(url).text, re.S)[0]
    return re.sub(r'data-revision="\d+"', "", found)


def test_a_region_stays_in_its_homeland_and_takes_its_holders_colours(game, client):
    game.advance()
    assert "Saltmarsh</th><td>Søren of Brackwater" in text(client.get(game.url("herald")))
    game.cede(game.saltmarsh, game.maud)

    herald = text(client.get(game.url("herald")))

    assert "Saltmarsh</th><td>Maud of Ashgrove</td><td>Brackwater" in herald
    assert re.search(f'field-red turning charge-blue"\\s+data-land="{game.saltmarsh.pk}"', herald)
    assert drawn(game, "map_news") == "Saltmarsh has gone to Maud of Ashgrove."


def test_the_key_says_who_is_winning_the_war(game):
    assert realm(game).powers.sentence == "Ashgrove holds the most land: 3 of 7 regions."
    game.cede(game.millford, None)
    assert realm(game).powers.sentence == "The Houses are level, with 2 regions each."
    game.cede(game.millford, game.soren)
    game.cede(game.region("Fen"), game.wren)

    powers = realm(game).powers

    assert powers.sentence == "Brackwater and Corvane hold the most land: 3 regions each."
    assert [(one.regions, one.gain) for one in powers.ranked] == [(3, 1), (3, 1), (1, -2)]


def test_a_conquest_sends_only_itself_and_anything_else_makes_a_new_version(game, control):
    game.advance()
    at_dawn = realm(game).version
    conquest = game.cede(game.saltmarsh, game.maud)

    [news] = render(CampaignState(game.campaign), [PanelId("map_news")]).values()

    assert re.findall(r'data-change="(\d+)"', news) == [str(game.saltmarsh.pk)]
    assert len(news) < 1000
    assert realm(game).version == at_dawn
    history.undo(control, conquest)
    assert realm(game).changed == []
    setup.edit(control, game.ashgrove, {"field": "teal"})
    assert realm(game).version != at_dawn


def test_papers_and_orders_are_on_controls_map_and_on_nobody_elses(game, client, laptop, phone_of):
    game.advance()
    papers.travel(game.control, game.wren, game.region("Rookwick"))
    wren = phone_of(game.wren)
    pages = [(client, "herald"), (wren, "ledger/history")]
    pages += [(wren, f"ledger/{path}") for path in ("realm", "send/map", "send/order")]
    before = [figure(who, game.url(path)) for who, path in pages]

    papers.travel(game.control, game.maud, game.region("Fen"))
    game.attack("Fen", base=game.region("Fen"))

    assert [figure(who, game.url(path)) for who, path in pages] == before
    assert "You are at Rookwick." in before[-1]
    assert "You are at Fen." in figure(phone_of(game.maud), game.url("ledger/realm"))
    controls = figure(laptop, game.url("orders"))
    assert "Ashgrove attacks Saltmarsh, from Fen." in controls
    assert "At Fen: Jérôme and Maud." in controls
    assert controls.count("marker-end") == 1


def test_a_joust_is_marked_at_once_and_a_battle_only_from_high_noon(game):
    game.advance()
    game.announce()
    before_the_order = drawn(game, "map_news")
    game.attack("Fen")

    assert sites(game)["Millford"].has_joust
    assert drawn(game, "map_news") == before_the_order
    assert not sites(game, after=1)["Saltmarsh"].has_battle

    game.advance_to("high_noon")
    assert [name for name, site in sites(game).items() if site.has_battle] == ["Saltmarsh"]


def test_a_past_round_keeps_its_holders_their_houses_and_its_marks(game, control):
    game.to_the_lists()
    game.close(game.attack("Fen"), Army.ATTACK, {}, game.jerome)
    game.advance_to("dawn")
    cast_changes.move(control, game.jerome, game.corvane)
    game.cede(game.millford, None)
    setup.add_region(control, "Newland", game.corvane)

    before_play, first, now = (sites(game, after=number) for number in (0, 1, 2))

    assert before_play["Saltmarsh"].holder.name == "Søren"
    assert (first["Saltmarsh"].holder.name, first["Saltmarsh"].has_battle) == ("Jérôme", True)
    assert first["Saltmarsh"].holder.house == game.ashgrove
    assert (first["Millford"].holder.name, first["Millford"].has_joust) == ("Maud", True)
    assert now["Saltmarsh"].holder.house == game.corvane
    assert (now["Millford"].holder, now["Millford"].has_joust) == (None, False)
    assert now.keys() - first.keys() == {"Newland"}
