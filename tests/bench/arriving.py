"""300 phones arrive in a minute, under Windows' cap: python -m tests.bench.arriving [PART]

PART is one to take out (see tests/bench/without.py). The phones call from 127.0.0.2, since the
laptop's own address is never turned away.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.bench.contenders import without
from tests.bench.tabs import Tab
from tests.server import Server

PHONES, SECONDS, CAP = 300, 60, 450


async def arrive(server):
    async def phone(nth, link):
        await asyncio.sleep(nth * SECONDS / PHONES)
        await tabs[nth].open(f"/p/{link}", is_first_visit=True)

    links = [link for (link,) in server.query("SELECT link FROM campaign_player")]
    tabs = [Tab(f"http://127.0.0.1:{server.port}", source="127.0.0.2") for _ in links]
    fates = await asyncio.gather(*map(phone, range(PHONES), links), return_exceptions=True)
    failed = sum(bool(fate or tab.errors) for fate, tab in zip(fates, tabs, strict=True))
    await asyncio.gather(*(tab.close() for tab in tabs))
    return failed


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server:
        server.run("demo", "--players", PHONES, "--rounds", 0)
        server.environment["TILTYARD_MAX_CONNECTIONS"] = str(CAP)
        if part := sys.argv[1:]:
            server.program = without(*part)
        server.start()
        failed = asyncio.run(arrive(server))
        was_full = "turned away" in server.log.read_text()
    sys.stdout.write(f"{PHONES - failed} of {PHONES} got in. Any turned away: {was_full}\n")
    return bool(failed or was_full)


if __name__ == "__main__":
    sys.exit(main())
