"""Past a limit a letter is refused whole, and no bytes at all make the reader raise."""

import random
import subprocess
import sys

import msgspec
import pytest

from tests.post.letters import FOLDER, HEAD, REPORT, letter, multipart, reply, shapes
from turnpost.post import limits
from turnpost.post.letter import read_letter


def nested(depth):
    raw = letter("READY", head="")
    for level in range(depth):
        raw = multipart(raw, kind=f"x{level}x", head="")
    return HEAD.encode() + raw


# Each makes a letter with `n` of what its limit counts.
SIZED = {
    "MAX_LINES": lambda n: letter("READY\n" * n),
    "MAX_LINE_LENGTH": lambda n: letter("x" * n),
    "MAX_TEXT": lambda n: letter("READY\n>" + "x" * (n - 7)),
    "MAX_SOURCE": lambda n: letter("READY" + " " * (n - 5), "text/html"),
    "MAX_PARTS": lambda n: multipart(*[letter("READY", head="")] * (n - 1)),
    "MAX_PART_DEPTH": nested,
    "MAX_HTML_DEPTH": lambda n: letter("<div>" * (n - 1) + "READY", "text/html"),
    "MAX_HTML_TAGS": lambda n: letter("READY" + "<!---->" * n, "text/html"),
}


@pytest.mark.parametrize("name", SIZED)
def test_a_letter_at_a_limit_is_read_and_one_past_it_is_refused(name):
    limit = getattr(limits, name)
    assert read_letter(SIZED[name](limit)).text
    past = read_letter(SIZED[name](limit + 1))
    assert (past.text, past.sender) == ("", "robin@example.org")
    assert f"more than {limit:,} " in past.refusal


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: letter("x\n" * 1_000_000), "lines"),
        (lambda: letter("x\r" * 1_000_000), "lines"),
        (lambda: letter("x\u2028" * 90_000), "lines"),
        (lambda: letter("x<br>" * 1_000_000, "text/html"), "characters of HTML"),
        (lambda: letter("x" * limits.MAX_BYTES), "10,000,000 bytes"),
        (lambda: letter("x", head=HEAD + "X-Padding: x\n" * 20_000), "bytes of headers"),
        (lambda: letter("<div>" * 10_000 + "READY", "text/html"), "inside one another"),
        (lambda: nested(500), "inside one another"),
    ],
)
def test_a_huge_letter_is_refused(make, why):
    assert why in read_letter(make()).refusal


def test_a_huge_automatic_letter_is_not_answered():
    read = read_letter(letter("x\n" * 1_000_000, head=HEAD + "Auto-Submitted: auto-replied\n"))
    assert read.automatic
    assert read.refusal is None


def test_the_manual_states_the_limits():
    manual = (FOLDER.parents[1] / "docs" / "letters.md").read_text(encoding="utf-8")
    figures = [value for name, value in vars(limits).items() if name.startswith("MAX_")]
    assert [figure for figure in figures if f"| {figure:,} |" not in manual] == []


def test_a_plain_letter_is_read_without_the_slow_libraries():
    script = (
        "import sys; from turnpost.post.letter import read_letter;"
        "assert read_letter(b'From: a@example.org\\n\\nREADY').text;"
        "print(*{'lxml', 'inscriptis', 'bs4', 'ftfy',"
        "'flufl', 'imapclient', 'aiosmtplib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""


SPLINTERS = [
    *(b"\0", b"\xff\xfe", b"\r", b"\n", b"\n\n", b"> ", b"-- \n", b"=", b'"', b"(", b"<", b";"),
    *(b"=?utf-7?b?+2AA?=", b"=?x?q?=FF?=", b"; charset*=x''%FF", b"; name*0*=\xff'; name*1=a"),
    *(b"\nContent-Type: message/rfc822\n\n", b"\nContent-Type: multipart/report; boundary*=a'\n"),
    *(b"\nContent-Transfer-Encoding: uuencode\n", b"\nAuthentication-Results: mx; =;(\n"),
    *(b"<blockquote>", b"</div>", b"<li>", b"<ol>", b"<s>", b"&#0;", b"&#xD800;", b"<pre>"),
]


def mangled(samples, rng):
    raw = bytearray(rng.choice(samples))
    for _ in range(rng.randint(1, 8)):
        at, other = rng.randrange(len(raw) + 1), rng.choice(samples)
        start = rng.randrange(len(other))
        patches = [b"", rng.randbytes(3), rng.choice(SPLINTERS), other[start : start + 200]]
        raw[at : at + rng.choice([0, 0, 1, 40])] = rng.choice(patches)
    return bytes(raw)


def test_a_mangled_letter_gives_text_or_a_reason_and_can_be_stored():
    samples = [path.read_bytes() for path in sorted(FOLDER.glob("*.eml"))] * 3
    samples += [reply(*shape, "READY") for shape in shapes().values()]
    rng = random.Random(1)
    for _ in range(1000):
        raw = mangled(samples, rng)
        read = read_letter(raw, earlier=rng.choice([[], [REPORT]]), authserv_id="mx")
        assert not (read.refusal and (read.lines or read.automatic)), raw
        assert msgspec.json.decode(msgspec.json.encode(read), type=type(read)) == read
