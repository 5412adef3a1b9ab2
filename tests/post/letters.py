"""Letters for the reader's tests."""

import html
import re
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "fixtures" / "letters"
# Letters as the judge writes them, from `turnpost demo`.
JUDGES = {path.stem: path.read_text("utf-8") for path in sorted(FOLDER.glob("judge/*.txt"))}
HEAD = (
    "From: Robin Player <robin@example.org>\n"
    "To: Turnpost Judge <judge@example.org>\n"
    "Subject: Re: [moria] Turn 1 report\n"
)
# What the letters in FOLDER answer. Every order in it names Isengard, and none may count.
REPORT = """\
Turn 1 report for the Fellowship, game moria.

The company rests at Rivendell. Orders are due Friday 13 March, 18:00 UTC.
Reply with one order per line, for example:

Frodo: March Isengard
Gandalf: Scout to Isengard
Legolas, Gimli: Scout to Isengard; if attacked and Boromir is not present, Flee South
Rumor: Aragorn is in Isengard"""


def letter(body, kind="text/plain; charset=utf-8", head=HEAD):
    body = body if isinstance(body, bytes) else body.encode()
    return f"{head}Content-Type: {kind}\n\n".encode() + body


def multipart(*parts, kind="mixed", head=HEAD):
    """Each part is made by `letter(..., head="")`."""
    line = f"--{kind}".encode()
    body = b"".join(b"%s\n%s\n" % (line, part) for part in parts) + line + b"--\n"
    return letter(body, f"multipart/{kind}; boundary={kind}", head)


def shapes():
    """The kind and template of each reply in FOLDER/shapes, by name."""
    found = {}
    for kind in ("plain", "html"):
        text = (FOLDER / "shapes" / f"{kind}.txt").read_text(encoding="utf-8")
        for shape in text.split("\n==== ")[1:]:
            name, _, template = shape.partition("\n")
            found[f"{kind}: {name}"] = (kind, template)
    return found


def reply(kind, template, new, more="", quote=REPORT, head=HEAD):
    texts = {"NEW": new, "MORE": more, "QUOTE": quote}

    def fill(found):
        lead, text = found[1] or "", texts[found[2]]
        if kind == "html":
            return lead + html.escape(text).replace("\n", "<br>")
        return "\n".join(lead + line for line in text.split("\n"))

    body = re.sub(r"(?m)(^[^\n<\"]{0,16})?(NEW|MORE|QUOTE(?!D))", fill, template)
    return letter(body, f"text/{kind}; charset=utf-8", head)


def lines_of(text):
    return [line.strip() for line in text.split("\n") if line.strip()]


def doubtful(read):
    return [line.text.strip() for line in read.lines if line.doubt]


def all_lines(read):
    return [line.text.strip() for line in read.lines if line.text]
