"""Reads a tilt file. A refusal's `field` is the place in it, such as `riders[1].spears`."""

from dataclasses import replace

from campaign.rules.refusal import Refusal
from jousts.rules.sides import Pair, Side, pair
from jousts.rules.tilt.dice import Roll
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.odds import Pairing
from jousts.rules.tilt.rulings import DamageRank, Rulings
from jousts.rules.tilt.sheet import LIMITS, RANKS, Sheet
from jousts.rules.tilt.steps import StepKind
from jousts.services.json_values import Value
from jousts.services.tilt_script import Script, ScriptedRun, at

ALIASES = {"armor": "armour", "maneuver": "manoeuvre", "manoeuver": "manoeuvre"}
RIDER_FIELDS = ("name", *LIMITS, "manoeuvre", "breath")


def read(content: bytes) -> Script:
    file = Value.parse(content).members(("riders", "rulings", "passes"), ALIASES)
    if "riders" not in file:
        raise Refusal("This is missing. A tilt needs two riders.", field="riders")
    riders = [rider.members(RIDER_FIELDS, ALIASES) for rider in _one_each(file["riders"])]
    sheets = pair(lambda side: _sheet(riders[side], side))
    rulings = _rulings(file["rulings"]) if "rulings" in file else Rulings()
    habits = pair(lambda side: _habit(riders[side]))
    written = file["passes"].items() if "passes" in file else []
    return Script(Pairing(sheets, rulings), habits, tuple(_pass(each, habits) for each in written))


def _one_each(value: Value) -> list[Value]:
    if len(items := value.items()) != len(Side):
        raise value.refusal(f"Expected 2 entries, one for each rider, not {len(items)}.")
    return items


def _sheet(rider: dict[str, Value], side: Side) -> Sheet:
    name = rider["name"].text() if "name" in rider else ""
    figures = {field: rider[field].number() for field in LIMITS if field in rider}
    with at(f"riders[{side}]."):
        for rank in RANKS:
            if rank not in figures:
                raise Refusal(f"This is missing. A rider needs {LIMITS[rank].label}.", field=rank)
        return Sheet(name=name or f"Rider {side + 1}", **figures)


def _rulings(value: Value) -> Rulings:
    given, usual = value.members(("passes", "damage_rank"), ALIASES), Rulings()
    passes = given["passes"].number() if "passes" in given else usual.passes
    rank = given["damage_rank"].text() if "damage_rank" in given else usual.damage_rank
    with at("rulings."):
        return Rulings(passes, DamageRank.read(rank))


def _habit(rider: dict[str, Value]) -> ScriptedRun:
    manoeuvre = _manoeuvre(rider["manoeuvre"]) if "manoeuvre" in rider else Manoeuvre.NONE
    return ScriptedRun(manoeuvre, rider["breath"].flag() if "breath" in rider else True)


def _pass(value: Value, habits: Pair[ScriptedRun]) -> Pair[ScriptedRun]:
    parts = _one_each(value)
    return pair(lambda side: _part(parts[side], habits[side]))


def _part(value: Value, habit: ScriptedRun) -> ScriptedRun:
    given = {} if value.raw is None else value.members(StepKind, ALIASES)
    part = habit
    if StepKind.MANOEUVRE in given:
        part = replace(part, manoeuvre=_manoeuvre(given.pop(StepKind.MANOEUVRE)))
    if StepKind.BREATH in given and isinstance(given[StepKind.BREATH].raw, bool):
        part = replace(part, catches_breath=given.pop(StepKind.BREATH).flag())
    return replace(part, rolls={StepKind(step): _roll(roll) for step, roll in given.items()})


def _manoeuvre(value: Value) -> Manoeuvre:
    with at(value.place):
        return Manoeuvre.read(value.text())


def _roll(value: Value) -> Roll | str:
    if isinstance(value.raw, str):
        return value.raw
    if isinstance(value.raw, list):
        return Roll(tuple(face.number() for face in value.items()))
    return Roll(kept_sum=value.number())
