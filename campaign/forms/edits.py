"""Saving only what this person changed, so that a form left open puts no old value back.

A page lists those fields as `changed`.
"""

from collections.abc import Mapping
from typing import Any

from django.http import QueryDict

CHANGED = "changed"


def only_changed(values: Mapping[str, Any], posted: QueryDict) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name in posted.getlist(CHANGED)}


def laid_over(stored: Mapping[str, Any], posted: QueryDict) -> QueryDict:
    """For a form whose fields are checked together: the changes, on what is stored now."""
    merged = posted.copy()
    for name in stored.keys() - only_changed(stored, posted).keys():
        merged[name] = str(stored[name])
    return merged
