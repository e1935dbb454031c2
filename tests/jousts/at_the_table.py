"""Recording in a bout as the Table does, for the pass or the step that is on the screen."""

from jousts.models import Bout
from jousts.services import cups, tilts


def next_pass(bout):
    return Bout.objects.get(pk=bout.pk).passes.count() + 1


def next_step(bout):
    return Bout.objects.get(pk=bout.pk).tilt_entries.count()


def award_pass(by, bout, winner):
    return cups.award_pass(by, bout, winner, next_pass(bout))


def lift(by, bout, showing):
    return cups.lift(by, bout, showing, next_pass(bout))


def enter_roll(by, bout, typed):
    return tilts.enter_roll(by, bout, typed, step=next_step(bout))


def decline_breath(by, bout):
    return tilts.decline_breath(by, bout, step=next_step(bout))


def roll(by, bout, **options):
    return tilts.roll(by, bout, step=next_step(bout), **options)
