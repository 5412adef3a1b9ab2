"""The whole letters in fixtures/letters, each against expected.json."""

import codecs
import json

import pytest

from tests.post.letters import FOLDER, REPORT
from turnpost.post.letter import read_letter
from turnpost.text import fold

EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
FROM_PEOPLE = [name for name, facts in EXPECTED.items() if facts["kind"] == "orders"]
FROM_MACHINES = [name for name, facts in EXPECTED.items() if facts["kind"] == "automatic"]
FORCES = ("frodo", "gandalf", "aragorn", "boromir", "merry", "legolas", "isengard")


def test_every_letter_has_its_answer():
    assert {path.name for path in FOLDER.glob("*.eml")} == {*FROM_PEOPLE, *FROM_MACHINES}


@pytest.mark.parametrize("earlier", ["", REPORT], ids=["alone", "with the report"])
@pytest.mark.parametrize("name", FROM_PEOPLE)
def test_the_text_holds_the_orders_in_order_and_no_others(name, earlier):
    read = read_letter((FOLDER / name).read_bytes(), earlier=[earlier])
    rest, between = fold(read.text), ""  # the games undo case, punctuation and wrapping
    for order in EXPECTED[name]["same_as"]:
        before, found, rest = rest.partition(fold(order))
        assert found, order
        between += before
    assert [force for force in FORCES if force in between + rest] == []
    assert (read.sender, read.automatic) == ("robin@example.org", None)


@pytest.mark.parametrize("name", FROM_MACHINES)
def test_a_machines_letter_is_known(name):
    assert read_letter((FOLDER / name).read_bytes()).automatic


@pytest.mark.parametrize("name", EXPECTED)
def test_a_saved_letter_reads_as_the_mailed_one(name):
    raw = (FOLDER / name).read_bytes()
    unix = raw.replace(b"\r\n", b"\n")
    saved = [
        unix,
        unix.replace(b"\n", b"\r\n"),
        unix.replace(b"\n", b"\r"),
        codecs.BOM_UTF8 + raw,
        b"\n" + raw + b"\n\n",
        b"From robin@example.org Tue Mar 10 19:45:33 2026\n" + unix,
        *([raw.decode().encode("utf-16")] if raw.isascii() else []),
    ]
    assert {read_letter(each) for each in saved} == {read_letter(raw)}
