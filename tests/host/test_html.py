"""The HTML part of a letter, and replies that quote it."""

import re
import textwrap
from email.message import EmailMessage

import lxml.html
import pytest

from tests.host.club import BLUE, GM, RED, VOUCHED, Club
from turnpost.host.typeset import PICTURES, blocks
from turnpost.sandbox.setup import JUDGE

ANN = "ann@club.test"
ORDER = "Gandalf: March to Lorien"
TAGS = {"html", "head", "meta", "body", "table", "tr", "td", "div", "h1", "h2", "b", "i", "span"}

INTRO = f"On Mon, 3 Mar 2031 at 12:00, The Judge &lt;{JUDGE}&gt; wrote:"
QUOTINGS = {
    "gmail": f'<div class="gmail_quote"><div>{INTRO}</div><blockquote>QUOTE</blockquote></div>',
    "apple": f'<blockquote type="cite">{INTRO}</blockquote>'
    '<blockquote type="cite">QUOTE</blockquote>',
    "outlook": f'<hr><div id="divRplyFwdMsg"><b>From:</b> The Judge &lt;{JUDGE}&gt;<br><b>Sent:</b>'
    f" Monday, March 3, 2031 12:00 PM<br><b>To:</b> {ANN}<br><b>Subject:</b> Turn 1</div>QUOTE",
    "bare": "<br>QUOTE",
}


@pytest.fixture(scope="module")
def ring(tmp_path_factory):
    """A game that has sent every kind of typeset letter, and is now in turn 2."""
    club = Club(tmp_path_factory.mktemp("html") / "club", gamesmasters=[GM])
    seats = [f"PLAYER fellowship {ANN}", "PLAYER sauron bot", "PLAYER saruman bot"]
    club.write(GM, "\n".join(["CREATE moria ring", *seats, "DEADLINE every 3 days"]))
    club.reply(GM, "CONFIRM")
    club.reply(ANN, "JOIN")
    club.reply(ANN, f"{ORDER}\nInterrupt if Gandalf leaves Rivendell\nSam: Dance", "report")
    club.reply(GM, "PROCESS")
    club.reply(ANN, "CONTINUE", "interrupt")
    club.reply(GM, "APPROVE", "draft")
    yield club
    club.judge.close()


def source(mail):
    return mail.message.get_body(("html",)).get_content()


def words(text):
    return re.findall(r"[^\W_]+", text)


def typeset_letters(club):
    letters = [mail for mail in club.inbox[ANN] + club.inbox[GM] if mail.html]
    assert {"invitation", "report", "receipt", "interrupt", "draft"} <= {m.kind for m in letters}
    return letters


def reply_in_html(club, sender, typed, mail, quoting):
    quote = re.search(r"<body.*?>(.*)</body>", source(mail), re.S)[1]
    reply = EmailMessage()
    reply["From"], reply["To"], reply["Subject"] = sender, JUDGE, f"Re: {mail.subject}"
    for name, value in {"In-Reply-To": mail.message["Message-ID"], **VOUCHED}.items():
        reply[name] = value
    reply.set_content(f"<div>{typed}</div>{QUOTINGS[quoting].replace('QUOTE', quote)}", "html")
    club.deliver(reply.as_bytes())
    return club.work()[sender][0]


def test_the_html_has_the_very_words_of_the_text(ring):
    for mail in typeset_letters(ring):
        assert words(lxml.html.fromstring(source(mail)).text_content()) == words(mail.text)


def test_the_html_is_plain_and_shows_each_picture_from_its_own_letter(ring):
    for mail in typeset_letters(ring):
        page = lxml.html.fromstring(source(mail))
        assert {node.tag for node in page.iter()} <= {*TAGS, "img"}
        assert not re.search(r"url\(|https?:|class=", source(mail))
        pictures = [part for part in mail.message.walk() if part.get_content_maintype() == "image"]
        assert sorted(page.xpath("//img/@src")) == sorted(
            f"cid:{part['Content-ID'][1:-1]}" for part in pictures
        )


def test_a_report_lists_its_map_as_a_file_and_is_light(ring):
    for report in (mail for mail in ring.inbox[ANN] if mail.kind == "report"):
        parts = report.message.iter_attachments()
        files = [part.get_filename() for part in parts if part.is_attachment()]
        assert files == ["map.png", "report.json"]
        assert "close-up-1.png" in report.files and len(report.raw) < 1_000_000


@pytest.mark.parametrize(("form", "marks"), [("[image: {}]", "> "), ("[{}]", ""), ("{}", "> ")])
def test_pictures_have_alt_text_which_a_reply_may_quote(ring, form, marks):
    report = ring.last(ANN, "report")
    alts = lxml.html.fromstring(source(report)).xpath("//img/@alt")
    assert all(alts) and "Frodo" in alts[1]
    top, rest = report.text.split("\n\n", 1)
    pictures = (line for alt in alts for line in textwrap.wrap(form.format(alt), 74))
    quote = [*top.split("\n"), "", *pictures, "", *rest.split("\n")]
    typed = "\n".join(["CLEAR", ORDER, "", *(marks + line for line in quote)])
    receipt = ring.write(ANN, typed, subject=f"Re: {report.subject}")
    assert ring.orders("fellowship", "moria") == [ORDER] and not ring.held("fellowship", "moria")
    assert not receipt.says("REFUSED") and not receipt.says("Ignored"), receipt


@pytest.mark.parametrize("quoting", QUOTINGS)
def test_the_orders_in_a_quoted_report_or_receipt_are_not_obeyed(ring, quoting):
    assert ring.last(ANN, "report").says("Interrupt if Frodo is attacked")
    ring.reply(ANN, "CLEAR", "report")
    receipt = reply_in_html(ring, ANN, ORDER, ring.last(ANN, "report"), quoting)
    assert ring.orders("fellowship", "moria") == [ORDER]
    assert not receipt.says("REFUSED") and not receipt.says("Ignored")
    receipt = reply_in_html(ring, ANN, "DELETE 1", receipt, quoting)
    assert ring.orders("fellowship", "moria") == []
    assert not receipt.says("REFUSED") and not receipt.says("Ignored")


@pytest.mark.parametrize("quoting", QUOTINGS)
def test_a_quoted_draft_is_neither_approved_nor_rejected(game, quoting):
    game.reply(RED, "Dig 1")
    answer = reply_in_html(game, GM, "STATUS", game.draft(), quoting)
    assert game.match().stage == "draft" and not answer.says("Ignored")


@pytest.mark.parametrize("quoting", QUOTINGS)
def test_the_commands_in_a_quoted_help_are_not_obeyed(game, quoting):
    game.reply(RED, "Dig 1")
    answer = reply_in_html(game, RED, "STATUS", game.reply(RED, "HELP"), quoting)
    assert game.orders("red") == ["Dig 1"] and not game.held("red")
    assert not answer.says("Ignored") and not answer.says("Not done")


def test_answers_and_reminders_are_typeset_and_press_is_not(game):
    assert game.reply(RED, "STATUS").html
    game.reply(RED, "PRESS TO blue\n- a  b\nENDPRESS")
    assert not game.last(BLUE, "press").html
    game.wait(days=2, hours=23)
    assert game.last(BLUE, "reminder").html


def test_two_aligned_columns_are_rows_and_any_other_indented_block_is_an_example():
    rows, *others, _ = blocks(
        "  GO      now\n  GO BACK soon\n\n  a  b  c\n  d  e  f\n\n  a  b\n  ccccc"
    )
    assert [(row.label, row.rest) for row in rows] == [("GO", " now"), ("GO BACK", " soon")]
    assert {line.kind for block in others for line in block} == {"example"}


def test_what_a_player_writes_stays_text(game):
    receipt = game.reply(RED, 'Dig 1\nDig <img src="x"> &amp; {{ 7 * 7 }}')
    page = lxml.html.fromstring(source(receipt))
    assert '<img src="x"> &amp; {{ 7 * 7 }}' in page.text_content() and not page.xpath("//img")


def test_a_host_s_own_wording_reaches_the_html(new_club, tmp_path):
    (tmp_path / "own" / "treasure").mkdir(parents=True)
    (tmp_path / "own" / "treasure" / "report.txt").write_text("Ahoy, day {{ view.turn }}!")
    assert "Ahoy, day 1!" in source(new_club(templates=str(tmp_path / "own")).begin().last(RED))


def test_the_shape_of_the_text_decides_how_it_is_set():
    text = (
        f"===\nTidings\n===\nAll quiet.\n\nNews\n----\n- Turn 3: an Orc.\n{PICTURES}\nYOUR ORDERS"
        f"\n\n    Sam: Hold\n\n 1. Sam: Fly\n    CUT: no points\n{PICTURES}\nAPPROVE IT: now"
    )
    lines = [line for block in blocks(text) for line in block]
    assert [line.kind for line in lines] == [
        *("title", "paragraph", "heading", "item", "pictures", "heading", "example", "step"),
        *("detail", "paragraph"),
    ]
    assert [line.text for line in lines if line.alert] == ["CUT: no points"]
    assert lines[3].label == "Turn 3:"
