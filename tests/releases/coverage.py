"""Whatever a release offers on the command line that no test here holds it to."""

import re

from tests.releases.release import HERE


def gaps(interface):
    for command, flags in interface["commands"].items():
        # A command's tests have it in their names, and quote its flags.
        named = re.compile(rf"(\w+_)?{command}[_(]")
        tests = "".join(filter(named.match, tests_in("test_commands.py")))
        if not tests:
            yield f"the command {command}"
        yield from (f"the flag {command} {flag}" for flag in flags if f'"{flag}"' not in tests)
    for setting in interface["settings"]:
        if not any(f'"{setting}"' in test for test in tests_in("test_settings.py")):
            yield f"the setting {setting}"


def tests_in(file):
    return (HERE / file).read_text("utf-8").split("\ndef test_")[1:]
