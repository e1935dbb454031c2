"""Sentences that a release wrote wrongly, known by how they began and how they begin now."""

# It gave the raw values of settings: "standings hidden is now True".
BEGINNINGS = [("Settings saved: ", "Settings saved. ")]


def is_reworded(old, new):
    return any(str(old).startswith(was) and str(new).startswith(now) for was, now in BEGINNINGS)
