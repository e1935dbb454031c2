"""Run as a process of its own by `odds`: a pairing comes in, and its grid goes out."""

import os
import pickle
import sys

from jousts.rules.tilt import reckoning

if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    pickle.dump(reckoning.grid(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
