"""Parses the YAML, XML and JSON in which OpenCV, ROS and people keep calibrations, into plain dictionaries."""

import json
import re
from typing import Any
from xml.etree import ElementTree

import yaml

from ml.errors import BadInputError

MOST_BYTES = 1_000_000
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_SEPARATORS = r'[\s,;"\[\]]+'
_DECIMAL_COMMA = re.compile(r'(^|[;\t])("?-?\d+),(?=\d[-+\deE]*"?([;\t]|$))')  # a spreadsheet's


def parse_document(data: bytes) -> Any:
    """Dictionaries, lists and single values. A file of nothing but numbers gives a list of its rows."""
    if len(data) > MOST_BYTES:
        raise BadInputError(f"The file is too large to be a calibration: the limit is {MOST_BYTES // 10**6} MB.")
    try:
        lines = data.decode(json.detect_encoding(data), errors="replace").replace("\u2212", "-").strip().splitlines()
        text = "\n".join(lines)
        rows = [_numbers(_DECIMAL_COMMA.sub(r"\1\2.", line)) for line in lines if not line.startswith("#")]
        if None not in rows:
            return [row for row in rows if row]
        if text.startswith("<"):
            return _from_xml(ElementTree.fromstring(text))
        if text.startswith(("{", "[")):
            return _plain(json.loads(re.sub(r"(?m)(^|[ \t])//[^\"\n]*$", "", text)))  # OpenCV writes comments into JSON
        return _plain(_from_yaml(text))
    except (ValueError, yaml.YAMLError, ElementTree.ParseError, RecursionError) as error:
        cause = " ".join(str(error).split())[:200]
        raise BadInputError(f"The calibration is damaged, or is not YAML, XML or JSON: {cause}.") from error


def _numbers(text: str) -> list[float] | None:
    words = [word for word in re.split(_SEPARATORS, text) if word]
    return [float(word) for word in words] if all(len(w) < 99 and re.fullmatch(_NUMBER, w) for w in words) else None


def _from_yaml(text: str) -> Any:
    text = re.sub(r"(?m)^%YAML.*", "", text).expandtabs(3)  # OpenCV's first line is not valid YAML
    if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(text, yaml.BaseLoader)):
        raise ValueError("it has aliases (*), which can unfold without end")
    return yaml.load(text, yaml.BaseLoader)  # it builds only lists, dictionaries and text, whatever the tags


def _from_xml(element: ElementTree.Element) -> Any:
    if not len(element):
        return _plain((element.text or "").strip().strip('"'))
    if all(child.tag == "_" for child in element):
        return [_from_xml(child) for child in element]
    return _unwrapped({child.tag: _from_xml(child) for child in element})


def _plain(node: Any) -> Any:
    if isinstance(node, dict):
        return _unwrapped({str(key): _plain(value) for key, value in node.items()})
    if isinstance(node, list):
        return [_plain(value) for value in node]
    if isinstance(node, str) and (numbers := _numbers(node)):
        return numbers if len(numbers) > 1 else numbers[0]
    return node


def _unwrapped(node: dict[str, Any]) -> Any:
    """OpenCV's matrix is its `data`, row after row."""
    return node["data"] if {"rows", "cols", "data"} <= set(node) else node
