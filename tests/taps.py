"""What a browser adds to every form that it posts. Every test and benchmark posts through this."""

import uuid

HEADERS = {"HX-Request": "true"}


def as_tapped(fields, *, actor, device, era, revision):
    """A test gives one of these among its fields to play a tap that is repeated, or stale."""
    tap = {"key": uuid.uuid4().hex, "actor": actor, "device": device}
    return tap | {"era": era, "as_of": revision} | fields


def edited(**changes):
    """The fields of a form that saves only what was changed. An unticked box is not sent."""
    sent = {name: value for name, value in changes.items() if value is not False}
    return sent | {"changed": list(changes)}


def device_of(name):
    """Each person has one browser, whether a test drives it or posts as it would."""
    return f"{name}’s browser"
