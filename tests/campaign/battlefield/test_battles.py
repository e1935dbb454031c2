import pytest

from campaign.rules.banners import Custody
from campaign.rules.battles import Army
from campaign.rules.refusal import Refusal
from campaign.services import cast_changes, history
from campaign.services.battlefield import banners, battles, sides, verdicts
from campaign.services.battlefield.spoils import Spoils
from jousts.services import replies
from tests.pages import text

ATTACK, DEFENCE = Army


@pytest.fixture(scope="module", autouse=True)
def joust(shared_game):
    return shared_game.to_the_lists()


@pytest.fixture
def battle(game, joust):
    return game.attack("Fen")


def summoned(game, battle):
    return [fighter.seat.name for fighter in game.fight(battle).summoned]


def test_the_worked_battle(game, control, joust, client):
    for player in (game.jerome, game.soren):
        banners.grant(control, player, "Levy")
    extra_of = {b.granted_to: b for b in game.campaign.banners.filter(region=None)}
    game.lend("Millford", game.piers)
    battle = game.attack("Fen", "Crow's Rest", "Millford")
    sides.join(control, battle, ATTACK, [], [extra_of[game.jerome]])
    sides.join(control, battle, DEFENCE, [], [extra_of[game.soren]])
    for player in (game.jerome, game.piers, game.soren):
        battles.mark_present(control, battle, player)

    attack, defence = game.fight(battle).sides
    assert [line.points for line in attack.tally] == [1, 1, 1, 1]
    assert [(line.label, line.points) for line in defence.tally] == [
        ("Defender", 2),
        ("Initiative, for fewer banners", 1),
        ("No bonus for Søren: jousting at Millford", 0),
    ]

    game.close(battle, ATTACK, {game.piers: 2}, game.piers)
    [shown] = client.get("/api/v1/campaigns/spring/battles").json()["battles"]
    attackers = [game.jerome.pk, game.piers.pk]
    assert (shown["region"], shown["victor"], shown["overruled"]) == ("Saltmarsh", 0, False)
    assert [(s["players"], s["lords"], s["points"]) for s in shown["sides"]] == [
        (attackers, attackers, 4),
        ([game.soren.pk], [], 3),
    ]
    lent = {"id": game.banner("Millford").pk, "owner": game.maud.pk, "carrier": game.piers.pk}
    assert lent in shown["sides"][0]["banners"]


def test_the_summoned_are_the_holder_those_with_kept_banners_and_those_named(game, control, battle):
    game.lend("Oakmoor", game.wren)
    sides.join(control, battle, DEFENCE, [], [game.banner("Eel Weir"), game.banner("Oakmoor")])
    battles.summon(control, battle, game.maud)

    assert summoned(game, battle) == ["Søren", "Yelena", "Maud"]
    with pytest.raises(Refusal, match="Jérôme is attacking"):
        battles.summon(control, battle, game.jerome)


def test_a_summons_shows_on_the_phone_the_herald_and_the_joust_table(
    game, control, battle, laptop, phone_of
):
    bout = game.start()
    screens = {
        "You are summoned to defend Saltmarsh": (phone_of(game.soren), "ledger"),
        "<b>Summoned:</b>": (laptop, "herald"),
        "Søren is summoned": (laptop, f"bouts/{bout.pk}"),
    }

    def showing():
        return [words in text(on.get(game.url(path))) for words, (on, path) in screens.items()]

    assert showing() == [True] * 3
    game.close(battle, DEFENCE, {}, game.soren)
    assert showing() == [False] * 3


def test_closing_records_whether_the_summoned_came(game, control, battle):
    battles.summon(control, battle, game.yelena)
    battles.mark_present(control, battle, game.yelena)

    action = game.close(battle, DEFENCE, {}, game.soren)

    assert action.details == [
        "The attack: Jérôme, with 1 banner.",
        "The defence: Søren and Yelena, with 1 banner.",
        "Søren was summoned, and did not come.",
        "Yelena was summoned, and came.",
    ]


def test_a_jouster_gives_no_bonus_even_at_the_venue_unless_overruled(game, control, joust):
    battle = game.attack(target=game.millford)
    battles.mark_present(control, battle, game.maud)
    assert game.fight(battle).fighters[game.maud.pk].bonus.points == 0

    game.overrule(battles.allow_bonus, battle, game.maud, match="no Banner Lord bonus")

    assert game.fight(battle).fighters[game.maud.pk].bonus.points == 1


def test_a_lord_who_gave_the_bonus_cannot_then_joust(game, control, joust, battle):
    sides.join(control, battle, DEFENCE, [], [game.banner("Rookwick")])
    battles.mark_present(control, battle, game.wren)
    game.close(battle, DEFENCE, {}, game.soren)

    game.overrule(replies.attend, joust, [game.wren], match="gave the Banner Lord bonus")


def test_a_lord_is_in_person_at_one_battle(game, control, battle):
    other = game.attack(players=[game.jerome], target=game.region("Eel Weir"))
    battles.mark_present(control, battle, game.jerome)
    with pytest.raises(Refusal, match="in person at one battle a round"):
        battles.mark_present(control, other, game.jerome)

    battles.mark_present(control, battle, game.jerome, in_person=False)
    battles.mark_present(control, other, game.jerome)

    assert game.fight(other).fighters[game.jerome.pk].in_person


def test_control_gives_initiative_and_points_and_may_ignore_the_tally(game, control, battle):
    battles.give_initiative(control, battle, ATTACK)
    battles.add_points(control, battle, ATTACK, 3, "A night march")

    action = game.close(battle, DEFENCE, {game.soren: 1}, game.soren)

    assert action.sentence == "The defence won the battle for Saltmarsh, on a tally of 5 to 2."
    assert game.purse(game.soren) == (4, 3)


def test_a_verdict_moves_the_region_at_once_reaches_the_herald_and_can_be_undone(
    game, control, battle, client
):
    before = game.state()

    verdict = game.close(battle, ATTACK, {game.jerome: 2}, game.jerome)

    assert "Saltmarsh passed from Søren to Jérôme, in battle 1." in text(
        client.get(game.url("herald"))
    )
    assert game.whereabouts("Saltmarsh").owner.name == "Søren"
    history.undo(control, verdict)
    assert game.state() == before


def test_nothing_later_rewrites_a_closed_battle(game, control, battle):
    battles.mark_present(control, battle, game.jerome)
    game.close(battle, ATTACK, {}, game.jerome)

    cast_changes.hold(control, game.jerome, "wounded")

    assert game.fight(battle).sides[ATTACK].points == 2
    with pytest.raises(Refusal, match="That battle is over"):
        sides.join(control, battle, ATTACK, [game.piers])


def test_the_muster_has_a_row_a_player_and_each_phone_its_own(game, battle, laptop, phone_of):
    game.lend("Millford", game.piers)

    muster = text(laptop.get(game.url("muster")))
    maud, piers = (text(phone_of(p).get(game.url("ledger"))) for p in (game.maud, game.piers))

    assert muster.count('<tr id="players-') == 7
    assert "In the attack on Saltmarsh" in muster
    assert "Cannot attack: hosting the joust at Millford" in maud
    assert "Lent to Piers. It may attack or defend." in maud
    assert "Borrowed from Maud. It may attack or defend." in piers


def test_one_who_only_brought_a_banner_is_not_taken_to_have_stayed_away(game, control, battle):
    sides.join(control, battle, DEFENCE, [], [game.banner("Eel Weir")])
    assert game.fight(battle).fighters[game.yelena.pk].summoned
    battles.mark_came(control, battle, [game.soren], came=False)

    action = game.close(battle, DEFENCE, {}, game.soren)

    assert action.details[2:] == ["Søren was summoned, and did not come."]


def test_nobody_is_said_to_have_stayed_away_when_control_marks_nobody(game, laptop, battle):
    page = text(laptop.get(game.url(f"battles/{battle.pk}")))

    assert "Nobody came" in page
    assert "stayed away" not in page
    held = Spoils(DEFENCE, game.soren.pk, {})
    assert verdicts.close(game.control, battle, held).details[2:] == []


def test_the_verdict_warns_while_the_regions_own_banner_is_left_out(game, control, laptop):
    battle = game.attack("Fen", target=game.region("Eel Weir"))
    warning = "The Eel Weir banner, with Yelena, is not in the defence"
    assert warning not in text(laptop.get(game.url(f"battles/{battle.pk}")))

    sides.take_out(control, battle, game.banner("Eel Weir"))

    assert warning in text(laptop.get(game.url(f"battles/{battle.pk}")))


def test_a_lord_may_yet_bring_a_banner_while_the_battle_is_open(game, control, laptop, battle):
    sides.join(control, battle, ATTACK, [game.piers], [])
    battles.mark_present(control, battle, game.piers)

    page = text(laptop.get(game.url(f"battles/{battle.pk}")))

    assert "Piers has yet to bring a banner of their own" in page
    assert "no banner of their own" not in page

    game.close(battle, ATTACK, {}, game.piers)
    closed = text(laptop.get(game.url(f"battles/{battle.pk}")))
    assert "No bonus for Piers: brought no banner of their own" in closed


def test_whoever_minds_the_regions_banner_is_one_tap_away(game, laptop):
    game.advance_to("dawn")
    joust = game.announce()
    game.advance_to("day_break")
    replies.attend(game.control, joust, [game.soren])
    game.lend("Saltmarsh", game.osric, Custody.MINDED)
    battle = game.attack("Fen")
    game.advance_to("high_noon")

    def page():
        return text(laptop.get(game.url(f"battles/{battle.pk}")))

    assert "+ Osric’s 2 banners" in page()
    sides.join(game.control, battle, DEFENCE, [], [game.banner("Oakmoor")])
    assert "+ Osric, with Søren’s banner" in page()
