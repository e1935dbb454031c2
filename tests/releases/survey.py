"""What the code on the path offers, by Django's own introspection. Run alone, it prints JSON."""

import json
import re
import sys
from importlib import import_module
from pathlib import Path

import django
from django.apps import apps
from django.core import management
from django.forms import BaseForm

from tests.routes import routes

OURS = ("campaign", "jousts")


def addresses():
    """With each variable part named by its kind, since its name is no part of the address."""
    found = set()
    for route in routes():
        pattern = re.sub(r"\(\?P<\w+>.*?\)", "<str>", route.pattern).strip("^$")
        found.add("/" + re.sub(r"<(\w+):\w+>", r"<\1>", pattern))
    return sorted(found)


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


def imports():
    found = ["campaign.config.asgi.application", "campaign.config.settings.INSTALLED_APPS"]
    for app in OURS:
        exported = vars(import_module(f"{app}.models")).values()
        for model in apps.get_app_config(app).get_models():
            if model in exported:
                found.append(f"{app}.models.{model.__name__}")
    return sorted(found)


def settings():
    in_code = find(r'"(TILTYARD_[A-Z_]+)"', "campaign/**/*.py", "jousts/**/*.py")
    in_tables = find(r"(?m)^\| `([A-Z_]{2,})` \|", "docs/reference.md", "docs/hosting.md")
    return sorted(in_code | in_tables)


def fields():
    """Those that are spelled out. The spy finds those that a form makes as it goes."""
    found = find(r'<(?:input|select|textarea|button)[^>]* name="(\w+)"', "templates/**/*.html")
    for pattern in (r'\.(?:GET|POST)\.get\("(\w+)"', r'"(\w+)" (?:not )?in \w+\.(?:GET|POST)'):
        found |= find(pattern, "campaign/**/*.py", "jousts/**/*.py")
    for form in descendants(BaseForm):
        if form.__module__.startswith(OURS):
            found |= set(form.base_fields)
    return sorted(found)


def descendants(parent):
    for child in parent.__subclasses__():
        yield child
        yield from descendants(child)


def find(pattern, *globs):
    found = set()
    for glob in globs:
        for path in Path().glob(glob):
            found.update(re.findall(pattern, path.read_text("utf-8")))
    return found


if __name__ == "__main__":
    django.setup()
    # Addresses come first, since loading the views defines the forms.
    parts = (addresses, commands, imports, settings, fields)
    json.dump({part.__name__: part() for part in parts}, sys.stdout)
