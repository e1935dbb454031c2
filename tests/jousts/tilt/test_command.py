import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.jousts.tilt.cast import EXAMPLE
from tests.server import MANAGE


@pytest.fixture
def tilt(capsys):
    def run(*arguments):
        call_command("tilt", *arguments)
        return capsys.readouterr()

    return run


@pytest.fixture
def file():
    return json.loads(EXAMPLE.read_text())


@pytest.fixture
def saved(tmp_path):
    def save(file):
        (path := tmp_path / "tilt.json").write_text(json.dumps(file))
        return path

    return save


def test_the_example_is_printed_as_json(tilt):
    def run(total, degrees, unhorsed, health):
        return {"total": total, "degrees": degrees, "unhorsed": unhorsed, "health": health}

    assert json.loads(tilt(EXAMPLE, "--format", "json").out) == {
        "victor": 0,
        "passes": [
            [run(20, 1, False, 12), run(13, 1, False, 9)],
            [run(27, 2, False, 12), run(9, 0, True, 0)],
        ],
    }


def test_a_total_after_the_notation_does_not_have_its_modifier_added_again(tilt):
    sample = Path(__file__).parent / "samples" / "total-after-notation.json"

    anns, _ = json.loads(tilt(sample, "--seed", "1", "--format", "json").out)["passes"][0]

    assert (anns["total"], anns["degrees"]) == (13, 0)


def test_a_transcript_is_printed_in_the_format_asked_for(tilt):
    assert "[b]B is at 0 Health, so A wins.[/b]" in tilt(EXAMPLE, "--format", "bbcode").out


def test_odds_are_for_the_manoeuvre_that_each_rider_names(tilt, file, saved):
    file["riders"][0]["manoeuvre"], file["riders"][1]["manoeuvre"] = "Aggressive", "Braced"

    printed = json.loads(tilt(saved(file), "--odds", "--format", "json").out)

    assert printed == {"win": pytest.approx([0.914103, 0.085897], abs=1e-6), "draw": 0}
    assert "A (Aggressive) wins: 91.4103%" in tilt(saved(file), "--odds").out


def test_a_seed_rolls_the_same_dice_again(tilt, file, saved):
    path = saved({"riders": file["riders"]})
    assert tilt(path, "--seed", "0") == tilt(path, "--seed", "0") != tilt(path, "--seed", "1")


def test_dice_that_were_never_called_for_are_pointed_out(tilt, file, saved):
    file["passes"][1][0]["seat"] = [1, 1, 1, 1]
    file["passes"].append([{}, {}])

    assert tilt(saved(file)).err.splitlines() == [
        "Not used: passes[1][0].seat: No seat test was due.",
        "Not used: passes[2]: The tilt was already over.",
    ]


def test_a_bad_or_missing_file_is_named_with_the_cause(tilt, file, saved, tmp_path):
    file["riders"][1]["spears"] = 5
    with pytest.raises(CommandError, match=r"tilt.json: riders\[1\].spears: Spears is at most"):
        tilt(saved(file))
    with pytest.raises(CommandError, match=r"Cannot read .*lost.json: No such file"):
        tilt(tmp_path / "lost.json")


def test_a_ride_needs_no_data_folder_and_no_numpy(tmp_path):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", MANAGE, "tilt", EXAMPLE],
        env=os.environ | {"TILTYARD_DATA": str(tmp_path / "data")},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )

    assert "A wins" in done.stdout
    assert "jousts.services.tilt_script" in done.stderr
    assert "numpy" not in done.stderr
    assert list(tmp_path.iterdir()) == []
