"""Telling commands from orders."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turnpost.host.parsing import contents
from turnpost.host.parsing.grammar import parse

LONG = "If Gandalf sees any Nazgul within three hexes of the ford then he will"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("APPROVE", "approve"),
        ("  approved. Thanks!", "approve"),
        ("*Approve*", "approve"),
        ("APPROVE \U0001f44d\U0001f3fd", "approve"),
        ("\u2705 ready :-)", "ready"),
        ("APPROVE \U0001f44e", None),
        ("Approve?", None),
        ("I do not approve", None),
        ("APPROVE once Bo has written", None),
        ("status?", "status"),
        ("not ready", "wait"),
        ("Ready the archers", None),
        ("Ruler of Gondor: wait", None),
        ("Interrupt if Gandalf leaves Rivendell", None),
        ("Press on to Mordor", None),
        ("PLAYER red bot@club.test", "player"),
        ("DEADLINE every 30 seconds", "deadline"),
        ("deadline: Mon and Thu at 8pm america/new_york", "deadline"),
        ("EXTEND 1 day 12 hours", "extend"),
        ("REJECT because the ford was flooded", "reject"),
    ],
)
def test_a_command_is_a_whole_line(line, name):
    command = parse(line)
    assert (command and command.name) == name


@pytest.mark.parametrize(
    "text",
    [
        f"{LONG}\nwait",
        f"{LONG}\nWait.",
        f"{LONG.upper()}\nWAIT",
        "Frodo: march to Bree and then\nwait",
        "Note to self: mind the ford",
    ],
)
def test_the_tail_of_a_wrapped_order_is_no_command(text):
    assert contents.read(text, "red") == contents.Contents([], [text])


@pytest.mark.parametrize("text", [f"{LONG}\nREADY", f"{LONG}.\nready", f"{LONG}\n\nready"])
def test_a_command_under_a_long_order_is_still_one(text):
    assert [command.name for command in contents.read(text, "red").commands] == ["ready"]


def test_press_hides_its_lines_from_commands_and_orders():
    read = contents.read("Dig 1\nPress to blue\nRESIGN\nDig 2\nEnd press.\nDig 3", "red")
    assert [(each.name, each.body) for each in read.commands] == [("press", ["RESIGN", "Dig 2"])]
    assert read.rest == ["Dig 1", "Dig 3"]


def test_a_wrapped_ruling_is_joined():
    first = "RULE move the Lord of the Nazgul and all who ride with him to the gates"
    (ruling,) = contents.read(f"{first}\nof Minas Tirith.").commands
    assert ruling.text.endswith("to the gates of Minas Tirith.")


LINES = ["PRESS TO all", "press red", "ENDPRESS", "NOTE TO red: hi", "ORDERS FOR red", "CLEAR"]
LINES += ["CREATE a b", "GRACE none", "RULE x", "READY", "Dig 1", "", LONG, "wait"]


@given(st.lists(st.sampled_from(LINES) | st.text(max_size=12), max_size=8))
def test_a_held_command_reads_the_same_when_it_is_released(lines):
    for command in contents.read("\n".join(lines)).commands:
        (again,) = contents.read("\n".join(command.lines)).commands
        assert (again.name, again.text, again.body) == (command.name, command.text, command.body)
