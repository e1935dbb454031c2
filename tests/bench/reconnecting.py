"""Whether sockets leak memory: python -m tests.bench.reconnecting [--times N]"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from tests.bench.contenders import Hall, megabytes
from tests.bench.phones import connected

PHONES = 300


async def reconnect(hall, times):
    with hall.tiltyard() as control:
        for nth in range(1, times + 1):
            async with connected(control.server.port, hall.logins):
                pass
            if nth % 10 == 0:
                peak = megabytes(control.server)
                sys.stdout.write(f"{nth * PHONES:6} connections: a peak of {peak:.0f} MB\n")
                sys.stdout.flush()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=150, help=f"that {PHONES} phones reconnect")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(reconnect(Hall(Path(folder), PHONES), parser.parse_args().times))


if __name__ == "__main__":
    main()
