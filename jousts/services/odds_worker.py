"""Run as a process of its own by `odds`: a question comes in, and its odds go out."""

import os
import pickle
import sys

from jousts.rules.tilt import exact_odds
from jousts.rules.tilt.field import Field

if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    question = pickle.load(sys.stdin.buffer)
    answer = (
        exact_odds.among(question) if isinstance(question, Field) else exact_odds.grid(question)
    )
    pickle.dump(answer, sys.stdout.buffer)
