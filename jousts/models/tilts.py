from django.db import models

from campaign.models import Fact
from campaign.models.fields import choices
from jousts.models.bouts import Bout, SideOfBout
from jousts.models.sheets import Figures
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.rulings import DamageRank, Rulings
from jousts.rules.tilt.steps import StepKind, TiltStep


class TiltRulings(Fact):
    bout = models.OneToOneField(Bout, models.PROTECT, related_name="tilt_rulings")
    passes = models.PositiveSmallIntegerField()
    damage_rank = models.CharField(max_length=20, choices=choices(DamageRank))

    @property
    def rulings(self) -> Rulings:
        return Rulings(self.passes, DamageRank(self.damage_rank))


class TiltSheet(SideOfBout, Figures):
    """A rider's sheet as it was at the challenge."""

    bout = models.ForeignKey(Bout, models.PROTECT, related_name="tilt_sheets")

    class Meta(SideOfBout.Meta):
        constraints = [models.UniqueConstraint(fields=["bout", "side"], name="one_sheet_a_side")]


class Precedence(SideOfBout):
    """The rider who goes first."""

    bout = models.ForeignKey(Bout, models.PROTECT, related_name="precedences")


class TiltEntry(SideOfBout):
    """A manoeuvre or a roll, in the pass with that number."""

    bout = models.ForeignKey(Bout, models.PROTECT, related_name="tilt_entries")
    number = models.PositiveIntegerField()
    step = models.CharField(max_length=10, choices=choices(StepKind))
    manoeuvre = models.CharField(max_length=20, choices=choices(Manoeuvre), blank=True)
    faces = models.CharField(max_length=20, blank=True)
    kept_sum = models.PositiveSmallIntegerField(null=True)

    class Meta(SideOfBout.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["bout", "number", "side", "step"], name="each_step_once_a_pass"
            )
        ]

    @property
    def entry(self) -> TiltStep:
        return TiltStep.from_row(self.side, self.step, self.manoeuvre, self.faces, self.kept_sum)
