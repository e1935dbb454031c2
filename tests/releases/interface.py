"""The list of what a release offers, and whatever of it the script and the tests leave out."""

import re
from collections import defaultdict
from urllib.parse import urlsplit

from tests.releases.recorder import fields_sent
from tests.releases.release import HERE

# Views look for these in requests that have no use for them, so it is enough that one sends each.
COMMON_FIELDS = {"seen", "csrfmiddlewaretoken", "username", "banner"}
# A server on loopback has no address to offer, so test_settings.py posts this with no server.
POSTED_ELSEWHERE = {"/c/<slug>/cards/address": ["address"]}


class Interface:
    def __init__(self, survey):
        self.survey = survey
        # By address, and then by method.
        self.sent = defaultdict(lambda: defaultdict(set))
        self.read = defaultdict(lambda: defaultdict(set))
        self.json_keys = defaultdict(set)
        self.pages = {}
        for address, fields in POSTED_ELSEWHERE.items():
            self.sent[address]["POST"].update(fields)

    def learn(self, recorder):
        for step, read in zip(recorder.steps, recorder.fields_read, strict=True):
            request, answer = step["request"], step["answer"]
            if answer["status"] >= 400:
                continue
            address, method = self.address_of(request["path"]), request["method"]
            self.sent[address][method] |= fields_sent(request)
            self.read[address][method] |= set(read)
            if method == "GET":
                self.pages.setdefault(address, request)
            if address.startswith("/api/"):
                self.json_keys[address].update(keys(answer["content"]))

    def address_of(self, path):
        path = urlsplit(path).path.replace("{welcome}", "/welcome/x").replace("{action}", "1")
        for address in [*self.survey["addresses"], "/c/<slug>/live"]:
            pattern = re.sub(r"<\w+>", "[^/]+", address.replace("<int>", "[0-9]+"))
            if re.fullmatch(pattern, path):
                return address
        raise ValueError(f"No address matches {path}.")

    def listing(self):
        addresses = {}
        for address, methods in self.sent.items():
            addresses[address] = {name: " ".join(sorted(sent)) for name, sent in methods.items()}
        listed = {name: self.survey[name] for name in ("commands", "settings", "imports")}
        json_keys = {address: sorted(found) for address, found in self.json_keys.items()}
        return listed | {"addresses": addresses, "json": json_keys}

    def gaps(self, conversation):
        yield from self.fields_left_out()
        for address in self.survey["addresses"]:
            if address not in self.sent:
                yield f"the address {address}"
            elif "POST" not in self.sent[address] and takes_post(conversation, self.pages[address]):
                yield f"a POST to {address}"
        yield from self.commands_left_out()
        for setting in self.survey["settings"]:
            if not any(f'"{setting}"' in test for test in tests_in("test_settings.py")):
                yield f"the setting {setting}"

    def commands_left_out(self):
        """A command's tests have it in their names, and quote its flags."""
        for command, flags in self.survey["commands"].items():
            named = re.compile(rf"(\w+_)?{command}[_(]")
            tests = "".join(filter(named.match, tests_in("test_commands.py")))
            if not tests:
                yield f"the command {command}"
            yield from (f"the flag {command} {flag}" for flag in flags if f'"{flag}"' not in tests)

    def fields_left_out(self):
        sent_anywhere = set()
        for address, methods in self.sent.items():
            for method, sent in methods.items():
                sent_anywhere |= sent
                for field in self.read[address][method] - sent - COMMON_FIELDS:
                    yield f"the field {field} of {method} {address}"
        for field in set(self.survey["fields"]) - sent_anywhere:
            yield f"the field {field}"


def takes_post(conversation, request):
    """A page with no form refuses the method, or answers an empty POST as it does a GET."""
    got = conversation.send(request)
    posted = conversation.send(request | {"method": "POST", "form": {}})
    if posted["status"] == 405:
        return False
    asks_more = set(posted["reads"]) - set(got["reads"]) - COMMON_FIELDS - {"key"}
    return bool(asks_more or posted["history"] or posted["status"] != got["status"])


def tests_in(file):
    return (HERE / file).read_text("utf-8").split("\ndef test_")[1:]


def keys(value, prefix=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{prefix}.{key}".lstrip(".")
            yield from keys(inner, f"{prefix}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from keys(inner, f"{prefix}[]")
