"""Run as a process of its own by `odds`: a pairing comes in, and its grid goes out."""

import os
import pickle
import sys

from jousts.rules.tilt import exact_odds

if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    pickle.dump(exact_odds.grid(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
