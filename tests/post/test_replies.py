"""Replies that lose an order easily: those in fixtures/letters/replies, and their like."""

import json
import textwrap

import pytest

from tests.post.letters import FOLDER, REPORT, all_lines, doubtful, letter, lines_of, multipart
from turnpost.post.letter import Line, read_letter
from turnpost.text import fold

REPLIES = FOLDER / "replies"
EXPECTED = json.loads((REPLIES / "expected.json").read_text(encoding="utf-8"))
THEIR_REPORT = (REPLIES / "report.txt").read_text(encoding="utf-8")
ORDER = "Frodo: Scout 2510-2610"
QUOTE = textwrap.indent(REPORT, "> ")
HEADERS = "From: Turnpost Judge <judge@example.org>\nSent: 9 March 2026 09:00\nSubject: "


def read(body, kind="text/plain"):
    return read_letter(letter(body, kind), earlier=[REPORT])


@pytest.mark.parametrize("name", EXPECTED)
def test_a_reply_gives_its_orders_and_no_example(name):
    found = read_letter((REPLIES / name).read_bytes(), earlier=[THEIR_REPORT])
    words = fold(" ".join(all_lines(found)))
    assert [order for order in EXPECTED[name]["orders"] if fold(order) not in words] == []
    assert [word for word in ("isengard", "dunland", "wrote", "tel") if word in words.split()] == []
    assert all(file in "".join(found.ignored) for file in EXPECTED[name].get("listed", []))
    assert found.automatic or EXPECTED[name]["kind"] == "orders"


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize(
    "intro",
    [
        "On 2026-03-09 09:00, Turnpost Judge wrote:",
        "On Mon, Mar 9, 2026 at 9:00 AM Turnpost Judge <\njudge@example.org> wrote:",
        "Am 09.03.2026 um 09:00 schrieb Turnpost Judge:",
        "W dniu 2026-03-09 09:00, Turnpost Judge napisał(a):",
        "09.03.2026 09:00, Turnpost Judge пишет:",
        "Turnpost Judge kirjoitti 2026-03-09 09:00:",
        "-----Original Message-----",
        HEADERS + "[moria] Turn 1 report",
        "_" * 32 + "\n" + HEADERS + "[moria] Turn 1 report",
    ],
)
def test_an_order_run_together_with_an_introduction_is_cut_from_it(intro, gap):
    assert all_lines(read(f"{ORDER}{gap}{intro}\n{QUOTE}")) == [ORDER]
    assert all_lines(read(f"{intro} {ORDER}\n{QUOTE}"))[-1] == ORDER


def test_an_indented_condition_follows_its_order_and_a_quote_parts_lines():
    page = f"<p>Sam: Hide</p><blockquote>if seen</blockquote><blockquote>{REPORT}</blockquote>READY"
    assert read(page, "text/html").lines == (
        *(Line("Sam: Hide"), Line("if seen", "quote"), Line(""), Line("READY")),
    )


@pytest.mark.parametrize(
    "banner",
    [
        "[EXT] ",
        "**EXTERNAL** ",
        "EXTERNAL: ",
        "[CAUTION: External] ",
        "CAUTION: This email originated from outside the organisation. ",
        "External email\n",
        "This message came from outside Acme. Think before you act.\n",
        "ACHTUNG: Externe E-Mail\n",
        "Warning: Unverified sender. Do not share passwords.\n",
        "You don't often get email from robin@example.org. Learn why\n",
        "Classification: Internal\n",
    ],
)
def test_a_gateways_banner_is_doubtful_and_the_order_beside_it_is_sure(banner):
    assert read(banner + ORDER).lines == (Line(banner.strip(), "signature"), Line(""), Line(ORDER))


@pytest.mark.parametrize(
    "footer",
    [
        "Best,\nRobin\nJoin us at the fair!",
        "Kind regards\nR. J. Player\nJoin us at the fair!",
        "Robin Player\nHead of Sales\nJoin us at the fair!",
        "Regards\n\nRobin Player\n\nJoin us at the fair!",
    ],
)
def test_a_slogan_under_a_name_is_doubtful(footer):
    found = read(f"{ORDER}\n\n{footer}")
    assert found.lines[0] == Line(ORDER)
    assert found.lines[-1] == Line("Join us at the fair!", "signature")


@pytest.mark.parametrize(
    "body",
    [
        *(f"{ORDER}{target}" for target in (" tel:25102610", "<tel:(251)%200>", " (tel:2510)")),
        "Frodo: Scout [2510-2610](tel:25102610)",
        f"{ORDER} [1]\n\nLinks:\n------\n[1] tel:2510-2610",
        *(f"{fence}{ORDER}{fence[::-1]}" for fence in ("```\n", "~~~\n", "```", "`")),
        "Force | Order\n:-|:-\nFrodo: | `Scout 2510-2610`",
        "Ｆｒｏｄｏ：　Scout ２５１０ー２６１０",  # noqa: RUF001
    ],
)
def test_packing_is_undone(body):
    assert read(body).text == ORDER


def test_press_is_left_as_it_was_typed():
    press = "PRESS TO all\n```\n| a | b |\nＯＫ！ ½ x²\nSent from my iPhone\nENDPRESS"  # noqa: RUF001
    assert read(press).text == press
    assert read("PRESS TO all\nはい、そう！").text.endswith("はい、そう！")  # noqa: RUF001


@pytest.mark.parametrize(
    "page",
    [
        "A Par - Bur\nF Bre H",
        "<p>\n    A Par - Bur\n    F Bre H\n</p>",
        "<div>A Par - Bur\r\nF Bre H<br><br></div>",
        "<p class=MsoNormal>A Par -\nBur</p><p class=MsoNormal>F Bre\nH</p>",
    ],
)
def test_a_new_line_in_html_counts_unless_an_editor_wrapped_its_source(page):
    assert lines_of(read(page, "text/html").text) == ["A Par - Bur", "F Bre H"]


def test_a_screenshot_is_named_but_not_the_judges_map_or_a_logo():
    def picture(name):
        return letter("x", f"image/png; name={name}.png", f"Content-ID: <{name}>\n")

    quote = REPORT.replace("\n\n", '<br><img src="cid:map"><br>', 1).replace("\n", "<br>")
    page = f'{ORDER}<img src="cid:shot"><div class=signature>Robin<img src="cid:logo"></div>{quote}'
    parts = [letter(page, "text/html", ""), *map(picture, ("shot", "logo", "map"))]
    found = read_letter(multipart(*parts, kind="related"), earlier=[REPORT])
    assert (found.text, doubtful(found)) == (ORDER, ["Robin"])
    assert found.ignored == ("(attachment not read: shot.png)",)
