"""What an answer holds, apart from its markup."""

import csv
import html
import io
import json

import openpyxl
from django.utils.html import strip_tags


def content(body, content_type):
    """JSON, a CSV's rows or a workbook's sheets, as plain values. None for anything else."""
    if "json" in content_type:
        return json.loads(body)
    if "csv" in content_type:
        return list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"))))
    if "spreadsheet" in content_type:
        return sheets(io.BytesIO(body))
    return None


def content_of(response):
    return content(response.body, response.getheader("Content-Type", ""))


def sheets(file):
    """Each row goes by its headings, so that a later release may add columns."""
    found = {}
    for sheet in openpyxl.load_workbook(file):
        headings, *rows = sheet.values
        found[sheet.title] = [dict(zip(headings, row, strict=True)) for row in rows]
    return json.loads(json.dumps(found, default=str))


def words(page):
    return " ".join(html.unescape(strip_tags(page)).split())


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
