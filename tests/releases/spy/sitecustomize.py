"""Loaded into a server by PYTHONPATH. It notes each field that a form or a view asks for.

A server ignores a field that it does not know, so a renamed optional field changes no status.
"""

import os
from pathlib import Path

from django.forms import BoundField
from django.http import QueryDict

NOTES = Path(os.environ["FIELDS_READ"])


def note(name):
    with NOTES.open("a", encoding="utf-8") as notes:
        notes.write(f"{name}\n")


def noting(method):
    def noted(query, name, *arguments, **options):
        # While it is mutable it is being parsed, which looks up every name that was sent.
        if not query._mutable:
            note(name)
        return method(query, name, *arguments, **options)

    return noted


def noted_data(field, data=BoundField.data.fget):
    note(field.html_name)
    return data(field)


# Not getlist, with which every posted field is copied into the action's key, known or not.
QueryDict.get = noting(QueryDict.get)
QueryDict.__contains__ = noting(QueryDict.__contains__)
BoundField.data = property(noted_data)
