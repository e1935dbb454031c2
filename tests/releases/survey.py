"""What the code on the path offers, by Django's own introspection. Run alone, it prints JSON."""

import json
import re
import sys
from pathlib import Path

import django
from django.core import management

OURS = ("campaign", "jousts")


def commands():
    """Each with its flags, less whatever Django itself supplies."""
    stock = management.find_commands(Path(management.__file__).parent)
    common = flags(management.BaseCommand())
    found = {}
    for name, app in management.get_commands().items():
        if app.startswith(OURS) and name not in stock:
            found[name] = sorted(flags(management.load_command_class(app, name)) - common)
    return found


def flags(command):
    return set(command.create_parser("tiltyard", "")._option_string_actions)


def settings():
    in_code = find(r'"(TILTYARD_[A-Z_]+)"', "campaign/**/*.py", "jousts/**/*.py")
    in_tables = find(r"(?m)^\| `([A-Z_]{2,})` \|", "docs/reference.md", "docs/hosting.md")
    return sorted(in_code | in_tables)


def pages():
    """Those in the manual's table, where an address with no slash is within a campaign."""
    table = Path("docs/reference.md").read_text("utf-8").split("## Pages")[1].split("## JSON")[0]
    addresses = re.findall(r"`([^`]+)`", table)
    return [one if one.startswith("/") else f"/c/SLUG/{one}" for one in addresses]


def find(pattern, *globs):
    found = set()
    for glob in globs:
        for path in Path().glob(glob):
            found.update(re.findall(pattern, path.read_text("utf-8")))
    return found


if __name__ == "__main__":
    django.setup()
    parts = (commands, settings, pages)
    json.dump({part.__name__: part() for part in parts}, sys.stdout)
