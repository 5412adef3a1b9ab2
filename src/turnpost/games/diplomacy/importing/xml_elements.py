"""An XML file whose faults are named by line. Nothing that it refers to is fetched or opened."""

import re
from pathlib import Path
from typing import Any

from lxml import etree  # type: ignore[import-untyped]

from turnpost.games.diplomacy.importing.draft import Line, text_of


class Element:
    def __init__(self, file: str, node: Any) -> None:
        self._node = node
        self.line = Line(file, node.sourceline)

    def __getitem__(self, name: str) -> str:
        if not self.get(name):
            raise self.line.fault(f'{self._node.tag} has no "{name}".')
        return self.get(name)

    def get(self, name: str) -> str:
        return " ".join(self._node.get(name, "").split())

    def words(self, name: str) -> list[str]:
        return self.get(name).replace(",", " ").split()

    def number(self, name: str) -> int:
        if not re.fullmatch("[-+]?[0-9]{1,4}", self[name]):
            raise self.line.fault(f'"{name}" must be a whole number, not "{self[name]}".')
        return int(self[name])

    def all(self, tag: str) -> "list[Element]":
        return [Element(self.line.file, node) for node in self._node.iter(tag)]

    def one(self, tag: str) -> "Element":
        if not (found := self.all(tag)):
            raise self.line.fault(f"{self._node.tag} has no {tag}.")
        return found[0]


def read(path: Path) -> Element:
    """Editors change a file's encoding and leave its declaration, so that is not believed."""
    text = re.sub(r"\A(\s*)<\?xml[^>\n]*>", r"\1", text_of(path))
    # An entity that was left unresolved would silently drop the rules that it stands for.
    parser = etree.XMLParser(resolve_entities="internal", no_network=True)
    try:
        return Element(path.name, etree.fromstring(text, parser))
    except etree.XMLSyntaxError as error:
        cause = re.sub(r", line \d+, column \d+$", "", error.msg or "it is empty")
        raise Line(path.name, error.lineno or 1).fault(f"this is not valid XML: {cause}.") from None
