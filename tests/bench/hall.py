"""A full hall, beside its floors: python -m tests.bench.hall [--servers N] [--taps N] [MEASURE…]

Everything listens on 127.0.0.1 and stops by itself. docs/performance.md has the method.
"""

import argparse
import asyncio
import json
import resource
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from functools import cache, partial
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.contenders import Hall, megabytes, played, without
from tests.bench.phones import connected
from tests.browser.hall import launch
from tests.server import MANAGE, Server

SINCE_HIGH_NOON = """
    SELECT id FROM campaign_action WHERE id >= (SELECT max(action_id) FROM campaign_phase)
    ORDER BY id DESC
"""
FREE_TO_RIDE = """
    WITH today AS (SELECT id FROM campaign_action WHERE id > (
        SELECT action_id FROM campaign_round WHERE id = ?
    ))
    SELECT id FROM campaign_player
    EXCEPT SELECT player_id FROM jousts_contender WHERE action_id IN today
    EXCEPT SELECT player_id FROM jousts_rider WHERE action_id IN today
    EXCEPT SELECT player_id FROM campaign_enlistment WHERE action_id IN today
"""


def say(measure, ours, theirs, against, unit="ms"):
    ours, theirs = median(ours), median(theirs)
    line = f"{measure}: {ours:.0f} {unit}; {against} {theirs:.0f} {unit}; {ours / theirs:.2f}x"
    sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


def tap(control, path, **fields):
    status, answer = control.post(path, **fields)
    assert status == 200, answer


def record_pass(control, bout, winner):
    """As the Table does, which asks for its own panel with the answer."""
    status, answer = control.award_pass(bout, winner, panel=f"table-{bout}")
    assert status == 200, answer


def latest(control, table="campaign_action", column="id"):
    return control.server.query(f"SELECT {column} FROM {table} ORDER BY id DESC LIMIT 1")[0][0]


def undo(control):
    tap(control, f"history/{latest(control)}/undo")


def back_to_day_break(control):
    for (action,) in control.server.query(SINCE_HIGH_NOON):
        tap(control, f"history/{action}/undo")


def has_the_clock(login, frame):
    """Whatever else has changed for a phone comes in the same frame."""
    return '"clock-0"' in frame


def rich_jousters(control, count):
    """Who have yet to be in a challenge. If too few came, Control has others attend."""
    joust = latest(control, "jousts_joust")
    free = [pk for (pk,) in control.server.query(FREE_TO_RIDE, latest(control, "campaign_round"))]
    jousting = "SELECT player_id FROM campaign_occupation WHERE round_id = ?"
    there = {pk for (pk,) in control.server.query(jousting, latest(control, "campaign_round"))}
    riders = sorted(free, key=lambda pk: pk not in there)[:count]
    if late := [pk for pk in riders if pk not in there]:
        tap(control, f"jousts/{joust}/replies", players=late, attending="yes", sure="yes")
    tap(control, "purses/award", players=riders, renown=60, reason="-", deed="award")
    return riders


def start_bouts(control, count):
    """Two dice a cup, with riders rich enough to be among the leaders that every phone shows."""
    riders = rich_jousters(control, 2 * count)
    for one, other in zip(riders[::2], riders[1::2], strict=True):
        tap(control, "bouts/challenge", challenger=one, challenged=other, renown=1)
        tap(control, f"bouts/{(bout := latest(control, 'jousts_bout'))}/answer", renown=1)
        yield bout


async def tap_and_undo(phones, control, taps, action, is_it):
    """The times of the taps, and a typical frame for the floors to send."""
    times = []
    for _ in range(taps):
        times.append(await phones.time(action, is_it))
        frame = phones.typical_frame
        await phones.time(partial(undo, control), is_it)
    return times, frame


async def tap_floor(hall, kind, taps, *frames):
    with hall.floor(kind) as (port, push):
        async with connected(port, hall.logins) as phones:
            return [
                [await phones.time(partial(push, frame), lambda *_: True) for _ in range(taps)]
                for frame in frames
            ]


async def fan_out(hall, servers, taps, program):
    """Settling a bout, changing phase, reconnecting and memory, on one server after another."""
    count, found = len(hall.logins), defaultdict(list)
    for _ in range(servers):
        with hall.tiltyard(program) as control:
            async with connected(control.server.port, hall.logins) as phones:
                found["connect"].append(phones.connecting)
                greeting = phones.typical_frame

                await asyncio.to_thread(back_to_day_break, control)
                await asyncio.sleep(3)
                leaving = latest(control, "campaign_phase")
                noon = partial(tap, control, "desk/advance", leaving=leaving, sure="yes")
                times, phase = await tap_and_undo(phones, control, taps, noon, has_the_clock)
                found["phase"] += times

                await phones.time(noon, has_the_clock)
                [bout] = await asyncio.to_thread(list, start_bouts(control, 1))
                win = partial(record_pass, control, bout, 0)
                await asyncio.to_thread(win)
                await asyncio.sleep(2)
                times, settle = await tap_and_undo(
                    phones, control, taps, win, lambda _, frame: '"leaders-0"' in frame
                )
                found["settle"] += times
                found["memory"].append(megabytes(control.server))
        for name, times in zip(
            ("bare", "bare phase"), await tap_floor(hall, "bare", taps, settle, phase), strict=True
        ):
            found[name] += times
        if count >= 1000:
            found["groups"] += (await tap_floor(hall, "groups", taps, settle))[0]
            with hall.floor("logins") as (port, push):
                push(greeting)
                async with connected(port, hall.logins) as phones:
                    found["logins"].append(phones.connecting)
    say(f"Settling, {count} phones, {len(settle)} bytes", found["settle"], found["bare"], "floor")
    say(f"Phase change, {count} phones", found["phase"], found["bare phase"], "floor")
    if count >= 1000:
        say(f"Settling, {count} phones", found["settle"], found["groups"], "stock groups")
        say(f"Reconnecting, {count} phones", found["connect"], found["logins"], "floor")
        say(f"Peak memory, {count} phones", found["memory"], [200], "limit", "MB")


def timed_pages(folders, servers, taps):
    """For each data folder, by label, the time and the queries on each of so many fresh copies."""
    found = [defaultdict(list) for _ in folders]
    for _ in range(servers):
        for folder, results in zip(folders, found, strict=True):
            with tempfile.TemporaryDirectory() as scratch:
                copy = Server(Path(scratch, "data"))
                shutil.copytree(folder, copy.data)
                times = str(max(taps // servers, 2))
                command = [sys.executable, "-m", "tests.bench.growth", times]
                printed = subprocess.check_output(command, env=copy.environment, cwd=MANAGE.parent)
            for label, result in json.loads(printed).items():
                results[label].append(result)
    return found


def compare_pages(small, large, names):
    for label in small:
        (early, before), (late, after) = (zip(*one[label], strict=True) for one in (small, large))
        say(
            f"{label}, {names[1]}, {max(after)} queries", late, early, f"{names[0]}, {max(before)}:"
        )


def growth(scratch, servers, taps):
    folders = [scratch / f"after-{rounds}" for rounds in (4, 40)]
    for rounds, folder in zip((4, 40), folders, strict=True):
        Server(folder).run("demo", "--players", 48, "--rounds", rounds)
    compare_pages(*timed_pages(folders, servers, taps), ["4 rounds", "40 rounds"])


def size(scratch, servers, taps):
    folders = [played(scratch, players) for players in (30, 300)]
    compare_pages(*timed_pages(folders, servers, taps), ["30 players", "300 players"])


def first_load(hall):
    with hall.tiltyard() as control, sync_playwright() as playwright:
        page = launch(playwright).new_page()
        requests = []
        page.on("requestfinished", lambda request: requests.append(request))
        page.on("websocket", lambda ws: ws.on("framereceived", lambda data: frames.append(data)))
        frames = []
        page.goto(f"{control.origin}/p/{control.server.player('Maud')[1]}")
        page.wait_for_selector("[data-link=live]")
        sizes = [request.sizes() for request in requests]
        wire = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
        say("A phone's first load", [(wire + len(frames[0].encode())) / 1000], [100], "limit", "kB")


def main():
    measures = ["300", "1000", "size", "growth", "load"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=" ".join(measures))
    parser.add_argument("--servers", type=int, default=3)
    parser.add_argument("--taps", type=int, default=10)
    parser.add_argument("--without", metavar="PART", help="for 300 and 1000: see without.py")
    asked = parser.parse_args()
    program = asked.without and without(asked.without)
    if unknown := set(asked.measures) - set(measures):
        parser.error(f"no such measure: {' '.join(unknown)}")
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    runs = asked.servers, asked.taps
    with tempfile.TemporaryDirectory() as folder:
        hall = cache(partial(Hall, Path(folder)))
        for measure in asked.measures or measures:
            if measure == "growth":
                growth(Path(folder), *runs)
            elif measure == "load":
                first_load(hall(300))
            elif measure == "size":
                size(Path(folder), *runs)
            else:
                asyncio.run(fan_out(hall(int(measure)), *runs, program))


if __name__ == "__main__":
    main()
