"""Pin a release: run that commit's own code, and keep what it stored and what it answered."""

import argparse
import html
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.releases import reading
from tests.releases.client import Client
from tests.releases.coverage import gaps
from tests.releases.release import HERE, Release, ask, pinned
from tests.releases.stock import PASSWORD
from tests.server import Server

JSON = ("standings", "bouts", "jousts", "battles", "regions")
EXPORTS = ("/c/spring/history/campaign.xlsx", "/c/spring/history/ledger.csv")
CARDS = """
    SELECT link, code FROM campaign_player
    WHERE campaign_id = (SELECT id FROM campaign_campaign WHERE slug = 'spring')
"""


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.releases.pin", description=__doc__)
    parser.add_argument("number", type=int, metavar="NUMBER")
    parser.add_argument("commit", metavar="COMMIT")
    asked = parser.parse_args()
    target = HERE / str(asked.number)
    if asked.number < 1:
        parser.error("Releases are numbered from 1.")
    if target.exists():
        parser.error(f"Release {asked.number} is already pinned, and a pin never changes.")

    # Made aside, so that a failure leaves no half of a pin for the tests to find.
    with TemporaryDirectory() as scratch:
        draft = Release(Path(scratch, "pin"))
        draft.folder.mkdir()
        pin(asked.commit, draft, Path(scratch))
        shutil.move(draft.folder, target)
    sys.stdout.write(f"Pinned release {asked.number} in {target}.\n")


def pin(commit, release, scratch):
    commit = git("rev-parse", "--verify", f"{commit}^{{commit}}")
    code = scratch / "code"
    git("archive", "--output", scratch / "code.zip", commit)
    shutil.unpack_archive(scratch / "code.zip", code)

    with server_of(code, scratch / "data") as server:
        interface = {"commit": commit} | ask("survey.py", server, code)
        if untested := sorted(gaps(interface)):
            raise SystemExit("\n  ".join(["Not pinned, since nothing exercises:", *untested]))
        server.run("migrate")
        slugs = [*ask("stock.py", server, code), "practice"]
        server.run("demo")
        release.keep_json("possessions", ask("possessions.py", server, code))
        store(release, server, scratch)
        release.keep_json("stored", what_it_gives(server, slugs))

    release.keep_json("interface", interface)


def what_it_gives(server, slugs):
    server.environment["TZ"] = "UTC"
    server.start()
    ada = Client(server)
    ada.post("/sign-in", {"username": "Ada", "password": PASSWORD})
    paths = [f"/api/v1/campaigns/{slug}/{what}" for slug in slugs for what in JSON]
    answers = {path: reading.content_of(ada.get(path)) for path in (*paths, *EXPORTS)}
    del answers[EXPORTS[0]]["History"]
    cards = server.query(CARDS)
    return {
        "password": PASSWORD,
        "answers": answers,
        "cards": [
            {"link": link, "code": code, "opens": "/c/spring/ledger"} for link, code in cards
        ],
        # Add an address here when quick tilts gain something that these do not use.
        "quick_tilts": {at: transcript(ada.get(at)) for at in pinned()[-1].stored["quick_tilts"]},
    }


def transcript(page):
    text = html.unescape(re.search(r"<pre[^>]*>(.*?)</pre>", page.body.decode(), re.DOTALL)[1])
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def git(*arguments):
    done = subprocess.run(["git", *arguments], cwd=HERE.parents[1], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr.strip())
    return done.stdout.strip()


def server_of(code, data):
    """It runs that code and not the checkout's, with none of this shell's settings."""
    server = Server(data, on_postgres=False)
    server.program = [sys.executable, code / "manage.py"]
    for name in list(server.environment):
        if name.startswith(("TILTYARD_", "REDIS_")) and name != "TILTYARD_DATA":
            del server.environment[name]
    server.environment.pop("PYTHONDONTWRITEBYTECODE", None)
    server.environment["PYTHONIOENCODING"] = "utf-8"
    server.environment["PYTHONPATH"] = str(code)
    server.environment["DJANGO_SETTINGS_MODULE"] = "campaign.config.settings"
    return server


def store(release, server, scratch):
    server.run("backup", scratch / "backup")
    # One of the folder's own backups will do, and keeps the pin small.
    for older in sorted((server.data / "backups").iterdir())[:-1]:
        older.unlink()
    release.keep_data(server.data)
    release.keep_backup(scratch / "backup")


if __name__ == "__main__":
    main()
