"""Reads each kind of report as the program that it is meant for does."""

import re
from typing import NamedTuple

import html5lib
import junitparser
from markdown_it import MarkdownIt

_WORKFLOW_COMMAND = r"(?m)^\s*::(\w+) ?(.*?)::(.*)$"
"""`::error file=a.txt,line=3::message`."""


class Annotation(NamedTuple):
    command: str
    properties: dict[str, str]
    message: str


def parse_html(text):
    return html5lib.HTMLParser(strict=True, namespaceHTMLElements=False).parse(text)


def parse_markdown(text):
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    return parse_html(f"<!doctype html>{html}")


def text_of(element):
    return " ".join("".join(element.itertext()).split())


def parse_junit(text):
    """The report's only suite."""
    (suite,) = junitparser.JUnitXml.fromstring(text.encode())
    return suite


def parse_annotations(log):
    """As GitHub's runner reads them."""
    annotations = []
    for command, pairs, message in re.findall(_WORKFLOW_COMMAND, log):
        properties = {}
        for pair in pairs.split(","):
            key, value = pair.split("=", 1)
            properties[key] = _unescape(value)
        annotations.append(Annotation(command, properties, _unescape(message)))
    return annotations


def _unescape(text):
    return re.sub("%(25|0D|0A|3A|2C)", lambda code: chr(int(code[1], 16)), text)
