"""Holding today's code to what a release answered. It may add, but not take away or change."""

from tests.releases import reading
from tests.releases.conversation import Conversation
from tests.releases.mended import as_comparable

# Release 1's pin also has which fields were read and how the history was worded. Those may change.
PROMISED = ("status", "goes_to", "shows", "content")


def replay(steps, server):
    """Starts the server, and stops at the first step that differs, since the rest build on it."""
    conversation = Conversation(server)
    for number, step in enumerate(steps, 1):
        request = step["request"]
        found = list(faults(step["answer"], conversation.send(request)))
        heading = f"Line {number}, {request['method']} {request['path']}:"
        assert not found, "\n".join([heading, *found])


def faults(pinned, answer):
    for name, old in pinned.items():
        if name == "shows":
            words = reading.words(answer["page"])
            yield from (f"the page lacks {phrase!r}" for phrase in old if phrase not in words)
        elif name in PROMISED:
            yield from losses(*as_comparable(old, answer[name]), name)


def losses(old, new, where):
    """Each old key that is gone and each old value that has changed."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key in new:
                yield from losses(old[key], new[key], f"{where}.{key}")
            else:
                yield f"{where}.{key} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, item in enumerate(old):
            yield from losses(item, new[index], f"{where}[{index}]")
    # To Python, True is 1. To a program that reads JSON, it is not.
    elif old != new or type(old) is not type(new):
        yield f"{where} was {old!r}, and is {new!r}"
