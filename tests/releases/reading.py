"""What an answer holds, apart from its markup."""

import csv
import html
import io
import json
from html.parser import HTMLParser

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


def sheets(file):
    """Each row goes by its headings, so that a later release may add columns."""
    found = {}
    for sheet in openpyxl.load_workbook(file):
        headings, *rows = sheet.values
        found[sheet.title] = [dict(zip(headings, row, strict=True)) for row in rows]
    return json.loads(json.dumps(found, default=str))


def words(page):
    return " ".join(html.unescape(strip_tags(page)).split())


class Inputs(HTMLParser):
    """The value of each input on a page, by name."""

    def __init__(self, page):
        super().__init__()
        self.values = {}
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "input":
            self.values[attributes.get("name")] = attributes.get("value")
