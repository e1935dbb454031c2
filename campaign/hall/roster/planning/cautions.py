"""Changes that are easy to miss and costly to make by mistake, as an old sheet would."""

from collections.abc import Iterator

from campaign.hall.roster.headings import Column
from campaign.hall.roster.planning.earlier import Earlier
from campaign.hall.roster.planning.notes import MAX_NAMED
from campaign.hall.roster.planning.steps import Step
from campaign.rules.wording import counted, listed
from campaign.services.cast import Seat


def of_step(step: Step, earlier: Earlier) -> Iterator[str]:
    if step.dispossesses and step.region:
        yield f"{step.name} takes {step.region.name} from {step.dispossesses}."
    if (seat := step.seat) is None:
        return
    if step.signs_out:
        yield (
            f"{seat} is recast, from {seat.person} to {step.person or 'nobody'}. "
            "The old card stops working."
        )
    if returns := list(_returns(step, seat, earlier)):
        yield (
            f"{seat} goes back to what an earlier import had: {listed(returns)}. "
            "Is this an old sheet?"
        )


def of_own_names(steps: list[Step]) -> Iterator[str]:
    """The Herald and the JSON show a seat's name to anyone who has the campaign's address."""
    own = [
        step.name
        for step in steps
        if step.name == step.person and (step.seat is None or step.seat.name != step.name)
    ]
    if own:
        who = listed(own) if len(own) <= MAX_NAMED else counted(len(own), "player")
        yield (
            f"With no character, {who} will go by their own name, and that is public: the Herald "
            "shows it to anyone who has the campaign’s address. To keep it private, give a "
            "character’s name too."
        )


def _returns(step: Step, seat: Seat, earlier: Earlier) -> Iterator[str]:
    past = earlier.superseded(seat.pk)
    changes = {
        "name": ("character", step.name != seat.name and bool(step.part.character)),
        Column.PLAYER: ("player", step.person != seat.person),
        Column.ROLE: ("role", step.role is not None),
        Column.HOUSE: ("House", step.sets_house),
        Column.ALLIANCE: ("alliance", step.sets_alliance),
        Column.REGION: ("region", step.takes_region),
    }
    for cell, (noun, is_changed) in changes.items():
        written = getattr(step.part, cell)
        if is_changed and any(cells.get(cell) == written for cells in past):
            yield f"the {noun} “{written}”" if written else f"no {noun}"
    if any(step.figures.items() & cells.get("figures", {}).items() for cells in past):
        yield "figures on the tilt sheet"
