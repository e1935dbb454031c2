"""Posting a form as the pages do, and reading the answer."""

import html
import re


def post(client, url, **fields):
    return client.post(url, fields, headers={"HX-Request": "true"})


def text(response):
    return html.unescape(response.content.decode())


def errors(response):
    """The sentence for each field."""
    return dict(re.findall(r'data-field="(\w+)">(.*?)(?: <a |</p>)', text(response)))
