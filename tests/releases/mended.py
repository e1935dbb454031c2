"""What a release got wrong, which today's code is therefore not held to."""

# How a sentence began, and how it begins now. It gave raw values: "standings hidden is now True".
REWORDED = [("Settings saved: ", "Settings saved. ")]


def is_reworded(old, new):
    return any(str(old).startswith(was) and str(new).startswith(now) for was, now in REWORDED)


def as_it_was_taken(request):
    """The renown typed for a refused duel was dropped. Paid, it would change every later purse."""
    if request.get("form", {}).get("outcome") == "refused":
        return request | {"form": request["form"] | {"renown": 0}}
    return request
