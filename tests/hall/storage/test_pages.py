import errno
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.hall.storage import backups, location
from campaign.hall.storage.backups import copying, folders
from campaign.hall.storage.backups.retention import Occasion
from tests.hall.storage.files import dump, everything_in, occasions
from tests.pages import errors, post, text
from tests.routes import routes


def test_not_even_an_organiser_reaches_any_of_it():
    ours = [r for r in routes() if r.pattern.startswith("backups") or r.name == "start-again"]

    assert {route.access for route in ours} == {"control", "owner"}


def test_back_up_now_adds_a_backup_that_can_be_downloaded(data, laptop):
    assert post(laptop, "/backups/now")["HX-Redirect"] == "/backups"

    [link] = re.findall(r'href="(/backups/download/.+?)"', text(laptop.get("/backups")))
    [made] = (data / "backups").iterdir()
    assert laptop.get(link).content == made.read_bytes()


def test_back_up_now_says_why_it_failed(data, laptop):
    (data / "backups").write_text("in the way")

    answer = post(laptop, "/backups/now")

    assert answer.status_code == 422
    assert f"The backup to {data / 'backups'} failed" in text(answer)


def test_the_download_is_the_game_as_it_stands(data, laptop, tmp_path):
    download = laptop.get("/backups/download")

    (saved := tmp_path / "saved").write_bytes(download.content)
    assert download["Content-Disposition"].startswith("attachment")
    assert dump(saved) == dump(location.database())


@pytest.mark.parametrize("name", ["notes.txt", "..", "..%5Ctiltyard.sqlite3", "%00"])
def test_nothing_but_a_backup_can_be_downloaded(data, laptop, name):
    backups.take(Occasion.ASKED).with_name("notes.txt").touch()

    assert laptop.get(f"/backups/download/{name}").status_code == 404


def test_the_status_gives_the_age_and_is_sent_again_only_when_it_changes(data, laptop, monkeypatch):
    assert "No backup yet" in text(laptop.get("/backups/status"))
    backups.take(Occasion.ASKED)
    shown = text(laptop.get("/backups/status"))
    again = re.search(r'hx-get="(.+?)"', shown)[1]
    assert "under a minute ago" in shown
    assert laptop.get(again).status_code == 204

    later = timezone.now() + timedelta(minutes=12)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "12\N{NO-BREAK SPACE}minutes ago" in text(laptop.get(again))


def test_a_second_folder_is_proved_by_a_backup_and_can_be_given_up(data, laptop, stick):
    for typed in (stick, f'"{stick}"'):
        post(laptop, "/backups/second-folder", folder=typed)
    [ours] = stick.iterdir()
    assert str(ours) in text(laptop.get("/backups"))

    post(laptop, "/backups/second-folder/forget")
    post(laptop, "/backups/now")

    assert occasions(ours) == ["by-hand", "by-hand"]


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ("", "Say which folder"),
        ("stick", "whole path"),
        ("{stick}/missing", "no such folder"),
        ("{data}/tiltyard.sqlite3", "no such folder"),
        ("{data}", "own data folder"),
        ("{stick}/\0", "cannot be kept"),
        ("{stick}/" + "x" * 300, "no such folder|cannot be written"),
    ],
    ids=["blank", "relative", "missing", "a file", "our own", "a null", "too long"],
)
def test_a_bad_second_folder_is_explained_and_changes_nothing(data, laptop, stick, typed, sentence):
    post(laptop, "/backups/second-folder", folder=stick)
    before = everything_in(data.parent)

    answer = post(laptop, "/backups/second-folder", folder=typed.format(stick=stick, data=data))

    assert re.search(sentence, errors(answer)["folder"])
    assert everything_in(data.parent) == before


def test_a_full_stick_is_not_adopted(data, laptop, stick, monkeypatch):
    def fill(source, target):
        target.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(copying, "_write_without_sign_ins", fill)

    answer = post(laptop, "/backups/second-folder", folder=stick)

    assert "No space left" in errors(answer)["folder"]
    assert folders.second() is None
    assert list(stick.iterdir()) == []
