"""A move for every action. test_random_play.py fails for an action that has none."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from campaign.hall import phases, postings
from campaign.hall.cards import printing
from campaign.hall.realm import mapping
from campaign.hall.realm.pictures import Picture
from campaign.hall.roster import importing
from campaign.hall.storage import restart, shelving
from campaign.hall.tourney import founding
from campaign.rules.battles import Army, LordBonus
from campaign.rules.dispatches import Sort
from campaign.rules.results import Cause
from campaign.services import (
    announcements,
    awards,
    cast_changes,
    clock,
    dispatches,
    gifts,
    hand_overs,
    history,
    miscasts,
    papers,
    referees,
    settings,
    setup,
    signin,
)
from campaign.services.battlefield import aftermath, banners, battles, orders, sides, verdicts
from jousts.rules.backing import Backing
from jousts.rules.bracket import Seeding
from jousts.rules.sides import Side
from jousts.services import (
    bouts,
    challenges,
    cups,
    duels,
    hosting,
    knockouts,
    queue,
    replies,
    scorekeeping,
    sheets,
    slips,
    tilts,
    wagers,
)
from tests.hall.play.draw import Draw, Keywords
from tests.jousts.tilt.cast import A, B

# Each service, how often to try it, and its arguments.
MOVES = {
    phases.advance: (2, lambda d: (d.phase(),)),
    phases.name_the_winners: (1, lambda d: ()),
    phases.begin_next: (1, lambda d: (d.phase(),)),
    phases.end: (1, lambda d: ()),
    clock.pause: (1, lambda d: ()),
    clock.set_left: (1, lambda d: (timedelta(minutes=d.number()),)),
    referees.take_over: (1, lambda d: (d.riding(),)),
    referees.set_free: (1, lambda d: (d.riding(),)),
    postings.post: (1, lambda d: d.posting()),
    postings.move: (1, lambda d: d.posting()),
    postings.call: (1, lambda d: (d.referee(), Keywords(is_calling=d.coin()))),
    shelving.archive: (1, lambda d: (Keywords(archived=d.coin()),)),
    clock.start: (1, lambda d: ()),
    awards.count: (1, lambda d: (d.player(), d.number(), d.one([None, 1]), "A count")),
    cast_changes.move: (1, lambda d: (d.player(), d.house())),
    history.undo: (6, lambda d: (d.recent(),)),
    clock.extend: (1, lambda d: (1,)),
    awards.award: (1, lambda d: ([d.player(), d.game.ashgrove], d.tokens(), "A feast", d.when())),
    awards.remove: (1, lambda d: ([d.player()], d.tokens(), "A fine")),
    awards.put_right: (1, lambda d: d.correction(Cause.AWARD, d.award)),
    gifts.give: (2, lambda d: (d.player(), d.player(), d.tokens(), "", d.when())),
    gifts.put_right: (1, lambda d: d.correction(Cause.GIFT, d.gift)),
    announcements.announce: (2, lambda d: (d.name(), d.addressee(), Keywords(at_dawn=d.coin()))),
    announcements.deliver: (1, lambda d: (d.bulletin(),)),
    announcements.retract: (1, lambda d: (d.bulletin(),)),
    cast_changes.ally: (1, lambda d: (d.player(), d.one([None, *d.campaign.alliances.all()]))),
    cast_changes.hold: (1, lambda d: (d.player(), "captive")),
    cast_changes.release: (2, lambda d: (d.player(),)),
    hand_overs.hand_over: (1, lambda d: (d.cession(), d.when())),
    hand_overs.put_right: (1, lambda d: d.correction(Cause.HAND_OVER, d.cession)),
    hosting.draft: (1, lambda d: (d.terms(),)),
    hosting.announce: (3, lambda d: (d.terms(),)),
    hosting.amend: (1, lambda d: (d.joust(), d.terms())),
    hosting.cancel: (1, lambda d: (d.joust(),)),
    replies.attend: (4, lambda d: (d.joust(), [d.player()])),
    replies.decline: (2, lambda d: (d.joust(), [d.jouster()])),
    wagers.challenge: (6, lambda d: (d.jouster(), d.jouster(), d.number())),
    wagers.answer: (8, lambda d: (d.wagering(), d.tokens())),
    wagers.raise_to: (2, lambda d: (d.wagering(), d.number(3))),
    wagers.ride: (3, lambda d: (d.wagering(),)),
    wagers.demur: (1, lambda d: (d.wagering(), d.side(), d.number())),
    cups.seal: (6, lambda d: d.claim()),
    cups.lift: (3, lambda d: d.at_a_pass((d.number(), d.number()))),
    cups.award_pass: (5, lambda d: d.at_a_pass(d.side())),
    cups.set_dice: (1, lambda d: (d.riding(), (d.number(), d.number()))),
    cups.say_count: (8, lambda d: d.count()),
    cups.call_on_the_dice: (1, lambda d: (d.riding(), d.one([*Side, None]))),
    challenges.issue: (4, lambda d: (d.jouster(), d.jouster(), d.number(), d.backing())),
    challenges.answer: (5, lambda d: (d.challenge(), d.tokens(), d.backing())),
    challenges.raise_to: (1, lambda d: (d.challenge(), d.number(3))),
    challenges.ride: (2, lambda d: d.counter()),
    challenges.decline: (2, lambda d: (d.challenge(), d.side())),
    challenges.back_out: (1, lambda d: (d.challenge(), d.side())),
    queue.add: (3, lambda d: ((d.jouster(), d.jouster()), d.number())),
    queue.move: (1, lambda d: (d.queued(), d.queued())),
    queue.drop: (1, lambda d: (d.one([d.queued(), d.challenge()]),)),
    queue.open_bout: (4, lambda d: (d.queued(), Keywords(riders_keep_score=d.coin()))),
    queue.ride_whole: (1, lambda d: (d.queued(), Keywords(chance=d.chance))),
    knockouts.draw: (
        2,
        lambda d: (*d.field(), d.one(Seeding), d.conditions(), Keywords(chance=d.chance)),
    ),
    knockouts.give_walkover: (2, lambda d: (d.queued(), d.walkover())),
    knockouts.put_right: (1, lambda d: d.correction(Cause.WALKOVER, d.walkover)),
    knockouts.admit_late: (2, lambda d: (d.joust(), d.jouster(), 1 + d.number(6))),
    tilts.ride_on: (1, lambda d: (d.tilting(), Keywords(chance=d.chance))),
    queue.excuse: (1, lambda d: (d.declined(),)),
    queue.count_as_demurral: (1, lambda d: (d.declined(), d.number())),
    scorekeeping.hand_over: (3, lambda d: (d.riding(), Keywords(to_riders=d.coin()))),
    scorekeeping.confirm: (3, lambda d: (d.riding(), d.side())),
    scorekeeping.dispute: (2, lambda d: d.last_pass()),
    scorekeeping.call_control: (1, lambda d: (d.riding(), d.side())),
    scorekeeping.answer: (3, lambda d: (d.appeal(),)),
    scorekeeping.uphold: (3, lambda d: (d.appeal(),)),
    tilts.seal: (14, lambda d: d.manoeuvre()),
    tilts.enter_roll: (3, lambda d: d.at_a_roll(str(5 + d.number(15)))),
    tilts.roll: (
        7,
        lambda d: d.at_a_roll(whole_pass=d.coin(), chance=d.chance),
    ),
    tilts.put_first: (1, lambda d: (d.tilting(), d.side())),
    tilts.decline_breath: (2, lambda d: d.at_a_roll()),
    bouts.call: (1, lambda d: (d.riding(), d.one([*Side, None]))),
    bouts.abandon: (1, lambda d: (d.riding(),)),
    slips.enter_late: (1, lambda d: (d.round(), d.slip())),
    slips.put_right: (7, lambda d: d.bout_correction()),
    wagers.on_terms: (2, lambda d: d.pledges()),
    wagers.ride_for: (1, lambda d: (d.wagering(), d.side(), d.one(Backing))),
    duels.call: (1, lambda d: (d.bout(results__state="demurred"),)),
    duels.record: (
        3,
        lambda d: (d.duel(), d.report(), Keywords(holds_them=d.coin(), round_number=d.when())),
    ),
    duels.put_right: (1, lambda d: d.correction(Cause.DUEL, d.report)),
    banners.withdraw: (1, lambda d: (d.banner(),)),
    banners.grant: (1, lambda d: (d.player(), "Free Lances")),
    banners.stand_down: (1, lambda d: (d.banner(),)),
    banners.entrust: (5, lambda d: d.loan()),
    banners.recall: (1, lambda d: d.recall()),
    orders.order: (5, lambda d: (d.plan(), [], [d.banner()], Keywords(expected=[d.player()]))),
    orders.amend: (1, lambda d: (d.fight().battle, d.plan())),
    orders.withdraw: (1, lambda d: (d.fight().battle,)),
    sides.join: (8, lambda d: (d.fight().battle, d.one(Army), [], [d.banner()])),
    sides.take_off: (2, lambda d: d.fighter()),
    sides.take_out: (1, lambda d: d.committed()),
    battles.mark_present: (6, lambda d: d.fighter()),
    battles.allow_bonus: (1, lambda d: d.fighter()),
    battles.summon: (1, lambda d: (d.fight().battle, d.player())),
    battles.give_initiative: (1, lambda d: (d.fight().battle, d.one([*Army, None]))),
    battles.add_points: (1, lambda d: (d.fight().battle, d.one(Army), d.number(), "A ford")),
    battles.mark_came: (1, lambda d: (*d.some_fighters(), Keywords(came=True))),
    orders.infiltrate: (1, lambda d: (d.fight().battle, Keywords(is_infiltrating=True))),
    orders.count_objectives: (1, lambda d: (d.fight().battle, d.number())),
    orders.warn_defender: (1, lambda d: (d.fight().battle,)),
    battles.reveal: (2, lambda d: (d.fight().battle,)),
    aftermath.hold_captive: (1, lambda d: d.after_a_verdict(aftermath.captives)),
    aftermath.grant_banner: (1, lambda d: d.after_a_verdict(aftermath.landless)),
    verdicts.close: (3, lambda d: (d.fight().battle, d.spoils())),
    verdicts.put_right: (5, lambda d: d.correction(Cause.BATTLE, d.spoils)),
    verdicts.enter_late: (2, lambda d: (d.round(), d.plan(), [[d.player()], []], d.spoils())),
    papers.travel: (5, lambda d: (d.player(), d.region())),
    replies.travel_and_attend: (1, lambda d: (d.player(), d.joust().notice.venue)),
    dispatches.send: (1, lambda d: (d.player(), Sort.NOTE, {"words": d.name()})),
    dispatches.respond: (1, lambda d: (d.dispatch(), d.name())),
    dispatches.keep: (1, lambda d: (d.dispatch(), 1 + d.number())),
    dispatches.record_outcome: (1, lambda d: (d.dispatch(), d.name())),
    duels.call_between: (1, lambda d: (d.player(), d.player())),
    # Set-up, which Control may do at any moment of play.
    setup.log_creation: (1, lambda d: ()),
    setup.add_house: (1, lambda d: (d.name(),)),
    setup.add_alliance: (1, lambda d: (d.name(),)),
    setup.add_region: (1, lambda d: (d.name(), d.home(), d.one([None, d.player()]))),
    setup.add_player: (1, lambda d: (d.name(), d.house())),
    setup.edit: (1, lambda d: (d.named(retired=False), {"name": d.name()})),
    settings.configure: (1, lambda d: (d.campaign, {"lord_bonus": d.one(LordBonus).value})),
    cast_changes.retire: (1, lambda d: (d.named(retired=False),)),
    cast_changes.restore: (1, lambda d: (d.named(retired=True),)),
    miscasts.delete: (1, lambda d: (d.named(retired=False),)),
    miscasts.rehouse: (1, lambda d: (d.one([d.player(), d.region(), d.house()]), d.house())),
    mapping.place: (1, lambda d: (d.region(), (d.chance.random(), d.chance.random()))),
    mapping.set_border: (1, lambda d: (d.region(), d.region(), Keywords(is_joined=d.coin()))),
    mapping.join_all_that_touch: (1, lambda d: ()),
    mapping.part_all: (1, lambda d: ()),
    mapping.lay_out_afresh: (1, lambda d: ()),
    mapping.set_picture: (1, lambda d: (d.one([None, Picture(d.name()[0], 300, 200, b"", b"")]),)),
    signin.reissue: (1, lambda d: (d.player(),)),
    signin.recast: (1, lambda d: (d.player(), d.name())),
    sheets.write: (1, lambda d: (d.player(), d.one([A, B]))),
    sheets.add_npc: (1, lambda d: (replace(B, name=d.name()),)),
    sheets.edit_npc: (1, lambda d: (d.npc(), replace(A, name=d.name()))),
    sheets.retire_npc: (1, lambda d: (d.npc(), Keywords(retired=d.coin()))),
    founding.enter: (1, lambda d: (d.roster(),)),
    founding.open_the_lists: (1, lambda d: ()),
    importing.import_roster: (1, lambda d: (d.roster(),)),
    printing.choose_address: (1, lambda d: ("10.0.0.7",)),
    printing.note_printing: (1, lambda d: ("http://10.0.0.7:8000",)),
    printing.set_wifi: (1, lambda d: ("Great Hall", "portcullis")),
    restart.start_again: (1, lambda d: ()),
}


# What a rider's phone can ask for. test_random_play.py holds this to the views.
BY_PHONE = [
    *(challenges.issue, challenges.answer, challenges.raise_to, challenges.ride),
    *(challenges.decline, challenges.back_out, scorekeeping.dispute, scorekeeping.call_control),
    *(cups.seal, cups.say_count, tilts.seal, tilts.enter_roll, tilts.roll, tilts.decline_breath),
]


def name_of(service):
    return f"{service.__module__.rpartition('.')[2]}.{service.__name__}"


BY_NAME = {name_of(service): service for service in MOVES}
# Each name, as many times as its weight.
WEIGHTED = [name for name, service in BY_NAME.items() for _ in range(MOVES[service][0])]


def prepare(game, name, seed):
    """The move, ready to be called with an actor. None if the game has nothing to try it on."""
    service = BY_NAME[name]
    try:
        arguments = list(MOVES[service][1](Draw(game, Random(seed))))
    except IndexError:
        return None
    keywords = arguments.pop() if arguments and isinstance(arguments[-1], Keywords) else {}
    return lambda actor: service(actor, *arguments, **keywords)


def waiving(actor, objection):
    return replace(actor, waivers={**actor.waivers, objection.code: "Control's ruling"})
