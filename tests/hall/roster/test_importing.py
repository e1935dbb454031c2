import pytest

from campaign.hall.storage import audit
from campaign.models import LedgerLine
from campaign.rules.refusal import Refusal
from campaign.services import cast_changes, codes, history, settings, setup, signin
from campaign.services.cast import Cast
from tests.hall.roster.sheets import AS_SAVED, CLEAN, as_listed, as_seated, load, plan

HEADINGS = "House,Player,Character,Region,Alliance\n"
MAUD = HEADINGS + "Ashgrove,Someone,Maud,Millford,Northern League"


def holder(game, region):
    return Cast(game.campaign).lands[game.region(region).pk].holder_id


def notes(game, sheet):
    return " ".join(plan(game.campaign, sheet).notes)


def test_a_roster_becomes_the_cast_in_one_action(autumn):
    action = load(autumn, CLEAN)

    campaign = action.campaign
    assert as_seated(campaign) == as_listed(CLEAN)
    assert campaign.regions.get(name="Eel Weir").home.name == "Brackwater"
    assert len(set(campaign.houses.values_list("field", "ordinary"))) == 2
    assert (action.revision, action.kind, action.undoable) == (2, "setup", True)
    assert not action.public
    assert list(audit.faults(campaign)) == []


def test_an_empty_cell_gives_the_campaigns_opening_tokens_and_zero_gives_none(autumn):
    settings.configure(autumn, autumn.campaign, {"opening_renown": 5})

    load(autumn, "House,Player,Renown,Infamy\nAsh,Ann,,0")

    assert as_seated(autumn.campaign) == {("Ash", "Ann", "Ann", "", "", 5, 0)}


def test_the_same_people_in_another_sheet_change_nothing(autumn):
    load(autumn, CLEAN)
    cards = set(autumn.campaign.players.values_list("link", "code"))
    before = as_seated(autumn.campaign)

    assert load(autumn, AS_SAVED).sentence == "The roster was imported: nothing changed."
    assert as_seated(autumn.campaign) == before
    assert set(autumn.campaign.players.values_list("link", "code")) == cards


def test_a_new_person_recasts_the_seat_and_the_ledger_stays(game, control):
    game.to_the_lists()
    game.win(2)
    signin.note_arrival(game.maud)
    lines = LedgerLine.objects.count()

    action = load(control, "House,Player,Character,Renown\nASHGROVE,Ann,Maud,9")

    assert action.details == ["Maud of Ashgrove: now played by Ann, with a new card."]
    assert signin.by_link(game.maud.link) is None
    with pytest.raises(Refusal, match="No player has that code"):
        codes.owner(game.maud.code)
    game.maud.refresh_from_db()
    assert (game.maud.person, game.maud.signed_in) == ("Ann", None)
    assert (game.purse(game.maud), LedgerLine.objects.count()) == ((5, 3), lines)


def test_casting_an_empty_seat_or_mending_a_capital_keeps_the_card(autumn):
    load(autumn, "House,Player,Character\nAsh,,Heir\nAsh,ann,Maud")
    codes = list(autumn.campaign.players.values_list("code", flat=True))

    load(autumn, "House,Player,Character\nAsh,Bo,Heir\nAsh,Ann,Maud")

    people = autumn.campaign.players.values_list("person", "code")
    assert list(people) == list(zip(["Bo", "Ann"], codes, strict=True))


def test_a_missing_column_says_nothing_and_an_empty_cell_says_none(game, control):
    load(control, "House,Character\nAshgrove,Maud")
    assert (game.seat(game.maud).person, game.seat(game.maud).alliance) == ("Someone", game.league)

    load(control, "House,Player,Character,Alliance\nAshgrove,,Maud,")
    assert (game.seat(game.maud).person, game.seat(game.maud).alliance) == ("", None)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Governor Maud", "Queen Maud"),
        ("Ashgrove,Player Two", "Brackwater,Player Two"),
        ("Brackwater,", "Blackwater,"),
        (",,Heir", ",,Steward"),
        ("Millford", "Milford"),
    ],
)
def test_an_edited_cell_changes_its_seat_and_makes_no_other(autumn, old, new):
    load(autumn, CLEAN)
    edited = CLEAN.replace(old, new)

    load(autumn, edited)

    assert as_seated(autumn.campaign) == as_listed(edited)
    assert autumn.campaign.players.count() == 8


def test_a_region_written_over_another_replaces_it(game, control):
    load(control, MAUD.replace("Millford", "Milford"), "region:Milford=new")

    assert (holder(game, "Milford"), holder(game, "Millford")) == (game.maud.pk, None)


def test_an_old_sheet_takes_back_nothing_that_happened_in_play(game, control):
    cast_changes.move(control, game.maud, game.corvane)
    cast_changes.ally(control, game.maud, game.pact)
    game.cede(game.millford, game.soren)
    before = game.state()

    load(control, MAUD)

    assert game.state() == before
    for kept in ("gone to Søren", "moved to Corvane", "now in River Pact", "left in the campaign"):
        assert kept in notes(game, MAUD)


def test_an_import_stands_in_the_way_of_undoing_only_what_it_changed(game, control):
    mauds, wrens = (
        cast_changes.ally(control, player, game.pact) for player in (game.maud, game.wren)
    )

    load(control, MAUD.replace("Northern League", "Free Lances") + "\nCorvane,Bo,Hob,,")

    history.undo(control, wrens)
    with pytest.raises(Refusal, match="The roster was imported"):
        history.undo(control, mauds)


def test_a_late_arrival_does_not_stop_a_phase_change_being_undone(game, control):
    dawn = game.advance()
    load(control, HEADINGS + "Corvane,Bo,Hob,Hob's End,")

    history.undo(control, dawn)

    assert game.today.phase is None


def test_a_retired_seat_stays_retired_and_is_not_made_again(game, control):
    game.cede(game.millford, None)
    cast_changes.retire(control, game.maud)
    before = game.state()

    load(control, MAUD)

    assert game.state() == before
    assert "Row 2: Maud stays retired." in notes(game, MAUD)


def test_one_refused_row_leaves_the_whole_campaign_as_it_was(game, control):
    cast_changes.retire(
        control, game.campaign.houses.get(pk=setup.add_house(control, "Dunn").about_id)
    )
    before = game.state()

    with pytest.raises(Refusal, match="Row 3: Dunn has been retired"):
        load(control, "House,Character\nElmet,Hob\nDunn,Wat")

    assert game.state() == before


def test_a_row_cannot_seat_a_namesake_where_play_has_moved_one(game, control):
    cast_changes.move(control, game.maud, game.corvane)

    with pytest.raises(Refusal, match="Row 3: Corvane already has a character called Maud"):
        load(control, MAUD + "\nCorvane,Bo,Maud,,")


def test_only_the_ledger_costs_queries_by_the_player(autumn, django_assert_max_num_queries):
    rows = "".join(f"House {n // 4},Player {n},Rider {n},Region {n},Pact\n" for n in range(200))

    with django_assert_max_num_queries(4 * 200 + 60):
        load(autumn, HEADINGS + rows)

    assert autumn.campaign.players.count() == 200


def test_the_preview_says_when_peoples_own_names_will_be_public(game, control):
    sheet = "House,Player,Character\nDunmere,Ann Lee,\nDunmere,Bo Ray,The Heir"

    [caution] = plan(game.campaign, sheet).cautions
    load(control, sheet)

    assert "Ann Lee will go by their own name, and that is public" in caution
    assert plan(game.campaign, sheet).cautions == []
