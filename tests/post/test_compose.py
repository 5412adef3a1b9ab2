"""Outgoing letters as bytes."""

from datetime import UTC, datetime
from email import message_from_bytes, policy

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from turnpost.errors import TurnpostError
from turnpost.post.compose import Attachment, Outgoing, compose, lighten
from turnpost.post.letter import read_letter
from turnpost.text import clean

LETTER = Outgoing(
    sender="judge@example.org",
    to="ann@example.org",
    subject="Turn 1",
    text="Nazgûl\n",
    message_id="<one@example.org>",
    date=datetime(2026, 3, 9, 9, tzinfo=UTC),
)
MAP = Attachment("map.png", "image/png", b"\x89PNG\r\n", cid="map")
LISTED = replace(MAP, listed=True)


def parsed(letter):
    return message_from_bytes(compose(letter), policy=policy.default)


@settings(max_examples=40)
@given(st.text(max_size=200))
@example("x\r\nBcc: spy@example.org\r\n\r\nbody")
@example("=?utf-8?q?x=0D=0ABcc:_spy?=")
@example('"Boss" <boss@example.org>, ')
@example("x" * 2000)
def test_a_users_text_stays_text_in_every_header(words):
    filled = replace(
        LETTER,
        subject=words,
        sender_name=words[:200],
        headers={"X-Game": words},
        in_reply_to=words,
        attachments=(Attachment(words, "application/json", b"{}"),),
    )
    message, line = parsed(filled), " ".join(clean(words).split())
    assert set(message) - {"In-Reply-To"} == {*parsed(LETTER), "X-Game"} - {
        "Content-Transfer-Encoding"
    }
    assert (message["Subject"].strip(), message["X-Game"].strip()) == (line, line)
    assert [who.addr_spec for who in message["From"].addresses] == ["judge@example.org"]
    assert [file.get_content() for file in message.iter_attachments()] == [b"{}"]
    assert max(map(len, compose(filled).split(b"\r\n"))) <= 998


@pytest.mark.parametrize("to", ["a@example.org\r\nBcc: b@example.org", "a@x.org, b@x.org", "ann"])
def test_a_bad_address_is_refused(to):
    with pytest.raises(TurnpostError, match="not an email address"):
        compose(replace(LETTER, to=to))


def test_the_same_letter_gives_the_same_seven_bit_bytes():
    letter = replace(LETTER, html='<img src="cid:map">', attachments=(MAP,))
    assert compose(letter) == compose(letter)
    assert compose(letter).isascii()
    parts = {part.get_content_type(): part for part in parsed(letter).walk()}
    assert parts["text/plain"].get_content().splitlines() == ["Nazgûl"]
    assert parts["image/png"].get_content() == MAP.data
    assert parts["image/png"]["Content-ID"] == "<map>"


def test_a_listed_picture_shows_in_place_and_is_a_named_file_once():
    message = parsed(replace(LETTER, html='<img src="cid:map">', attachments=(LISTED,)))
    assert message.get_content_type() == "multipart/related"  # Thunderbird looks nowhere else
    (picture,) = message.iter_attachments()
    assert (picture["Content-ID"], picture.get_content()) == ("<map>", MAP.data)
    assert picture.is_attachment() and picture.get_filename() == "map.png"
    assert message.get_body(("plain",)) and message.get_body(("html",))


@pytest.mark.parametrize(
    ("html", "goes"), [("x" * 90_000, True), ("é" * 20_000, False)], ids=["fits", "clipped"]
)
def test_html_that_gmail_would_clip_gives_way_to_the_text_and_attached_pictures(html, goes):
    message = parsed(replace(LETTER, html=html, attachments=(MAP,)))
    assert bool(message.get_body(("html",))) == goes
    assert [part.get_filename() for part in message.iter_attachments()] == ["map.png"]


def test_a_letter_sheds_its_pictures_and_then_its_files():
    facts = Attachment("report.json", "application/json", b"{}")
    raw = compose(replace(LETTER, html="<p>", attachments=(LISTED, facts)))
    lighter = lighten(raw, "Less\n")
    assert lighter == compose(replace(LETTER, text="Less\n", attachments=(facts,)))
    assert lighten(lighter, LETTER.text) == compose(LETTER)
    assert lighten(compose(LETTER), LETTER.text) is None


def test_a_letter_s_references_keep_its_own_id_in_case_a_provider_replaces_that():
    assert parsed(LETTER)["References"] == LETTER.message_id


def test_an_answer_is_threaded_and_every_letter_is_marked_automatic():
    thread = tuple(f"<{number}@example.org>" for number in range(50))
    answer = replace(LETTER, in_reply_to="<last@example.org>", references=thread)
    read = read_letter(compose(answer))
    assert read.references == (thread[0], *thread[-17:], LETTER.message_id, "<last@example.org>")
    assert read.in_reply_to == "<last@example.org>"
    assert read.automatic
    assert parsed(answer)["Auto-Submitted"] == "auto-replied"
    assert parsed(LETTER)["Auto-Submitted"] == "auto-generated"
