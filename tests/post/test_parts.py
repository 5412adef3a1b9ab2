"""Encodings, attachments and the headers that say who wrote."""

import base64

import pytest

from tests.post.letters import HEAD, letter, multipart
from turnpost.post.letter import read_letter

ORDER = "Boromir: Flee if Nazgûl are spotted"


def part(body, kind="text/plain; charset=utf-8", head=""):
    return letter(body, kind, head)


def file(name, data, kind="application/octet-stream"):
    head = (
        f'Content-Disposition: attachment; filename="{name}"\nContent-Transfer-Encoding: base64\n'
    )
    return part(base64.encodebytes(data), kind, head)


@pytest.mark.parametrize(
    ("encoding", "label"),
    [
        *[("utf-8", label) for label in ("us-ascii", "iso-8859-1", "koi8-r", "utf-16", "x", '""')],
        *[("cp1252", label) for label in ("utf-8", "us-ascii", "unknown-8bit", "hex", "rot13")],
        *[(label, label) for label in ("macintosh", "utf-7", "cp850", "gb18030")],
        ("utf-16", "utf-8"),
        ("utf-16-be", "utf-16-be"),
    ],
)
def test_a_charset_label_is_only_a_hint(encoding, label):
    head = HEAD + "Content-Transfer-Encoding: base64\n"
    raw = letter(base64.encodebytes(ORDER.encode(encoding)), f"text/plain; charset={label}", head)
    assert read_letter(raw).text == ORDER


@pytest.mark.parametrize(
    "raw",
    [
        letter(f"<html><body><p>{ORDER}</p></body></html>"),
        letter("<p>Boromir: Flee if Nazg&ucirc;l&nbsp;are\n  <b>spot</b>ted</p>", "text/html"),
        letter(f"<table><tr><td>{ORDER.replace(': ', ':</td><td>')}</table>", "text/html"),
        letter(f'<meta charset="macintosh">{ORDER}'.encode("macintosh"), "text/html"),
        letter(ORDER.replace("if ", "if \n"), "text/plain; format=flowed"),
        letter(ORDER.replace("spot", "spot \n"), "text/plain; Format=Flowed; DelSp=Yes"),
        letter(ORDER, "nonsense"),
        letter(
            "Boromir: Flee if Naz=\ng=C3=BBl a= \t\nre spotted=20",
            head=HEAD + "Content-Transfer-Encoding: Quoted-Printable \n",
        ),
        letter(
            base64.b64encode(ORDER.encode() + b" ").rstrip(b"="),
            head=HEAD + "Content-Transfer-Encoding: base64\n",
        ),
        multipart(part(ORDER), part("<p> </p>", "text/html"), kind="alternative"),
        multipart(part(""), part(ORDER, "text/html"), kind="alternative"),
        multipart(part(ORDER), file("smime.p7s", b"0", "application/pkcs7-signature")),
        multipart(part(ORDER)).removesuffix(b"--mixed--\n"),
        multipart(part(""), file("ORDERS.TXT", ORDER.encode("cp1252"))),
        multipart(part(""), file("orders", ORDER.encode("utf-16"), "text/plain")),
        multipart(part(""), file("ATT00001.htm", f"<p>{ORDER}</p>".encode(), "text/html")),
    ],
    ids=lambda raw: "",
)
def test_an_order_is_found_however_it_was_packed(raw):
    read = read_letter(raw)
    assert (read.text, read.ignored) == (ORDER, ())


def test_text_on_both_sides_of_a_picture_is_read():
    raw = multipart(part("READY"), file("cat.jpg", b"\xff\xd8", "image/jpeg"), part(ORDER))
    read = read_letter(raw)
    assert (read.text, read.ignored) == (f"READY\n{ORDER}", ("(attachment not read: cat.jpg)",))


@pytest.mark.parametrize(
    ("attached", "name"),
    [
        (file("orders.docx", b"PK\x03\x04"), "orders.docx"),
        (file("report.json", b"{}", "text/plain"), "report.json"),
        (file("orders.txt", bytes(range(32)) * 9), "orders.txt"),
        (file("noname", b"%PDF-1.7\n\xff\xfe\x01"), "noname"),
        (part(letter("Frodo: March Isengard"), "message/rfc822"), "message/rfc822"),
    ],
    ids=lambda value: "",
)
def test_an_attachment_that_is_not_read_is_listed(attached, name):
    read = read_letter(multipart(part(ORDER), attached))
    assert (read.text, read.ignored) == (ORDER, (f"(attachment not read: {name})",))


def word_item(mark, level, text):
    bullet = f"<span style='font-family:Symbol'><span style='mso-list:Ignore'>{mark}</span></span>"
    return f"<p style='mso-list:l0 level{level} lfo1'>{bullet}{text}</p>"


SLOGAN = 'Get <a href="https://example.org">Outlook for iOS</a>'


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<ul><li>Hide<ul><li>if seen</ul><li>READY</ul>", "- Hide\n  - if seen\n- READY"),
        (word_item("1.", 1, "Hide") + word_item("o", 2, "if seen"), "1. Hide\n  - if seen"),
        ("A Par <span style='font-family:\"Wingdings\"'>à</span> Bur à J", "A Par -> Bur à J"),
        ("A Par <font face=Wingdings>\uf0e0</font> Bur", "A Par -> Bur"),
        (
            "<table><tr><td><p>A Par</p><td><p>Bur</p><tr><td><p>F Bre</p><td>H",
            "A Par Bur\nF Bre H",
        ),
        ("<table><tr><td><img><td><p>A Par H</p><p>F Bre H</p>", "A Par H\nF Bre H"),
        ("<table><tr><td><img><td>A Par H<div>F Bre H</div>", "A Par H\nF Bre H"),
        (f"<p>&nbsp;</p><div id=ms-outlook-mobile-signature>READY<br>{SLOGAN}</div>", "READY"),
        (f"<p>READY</p><div id=ms-outlook-mobile-signature>Fly!<br>{SLOGAN}</div>", "READY"),
        ("<title>Re</title><p><a name=_MailAutoSig>READY</a></p>", "READY"),
        ("<p>READY</p><p><a name=_MailAutoSig>Fly!</a></p><p>DRAW</p>", "READY\n\nDRAW"),
    ],
    ids=lambda value: "",
)
def test_an_editors_markup_reads_as_its_writer_saw_it(page, text):
    assert read_letter(letter(page, "text/html")).text == text


def test_struck_out_words_are_listed():
    read = read_letter(letter("Sam: March <s>Isengard</s>Bree", "text/html"))
    assert (read.text, read.ignored) == ("Sam: March Bree", ("(struck out: Isengard)",))


@pytest.mark.parametrize(
    ("raw", "why"),
    [
        (multipart(part("Version: 1", "application/pgp-encrypted"), kind="encrypted"), "encrypted"),
        (letter("-----BEGIN PGP MESSAGE-----\n\nhQEMA\n-----END PGP MESSAGE-----"), "encrypted"),
        (letter(ORDER, "multipart/mixed; boundary=absent"), "damaged"),
        (ORDER.encode(), "not an email"),
        (b"", "not an email"),
    ],
    ids=lambda value: "",
)
def test_what_cannot_be_read_is_refused_with_the_cause(raw, why):
    read = read_letter(raw)
    assert why in read.refusal
    assert read.text == ""


@pytest.mark.parametrize(
    ("author", "sender"),
    [
        ("ROBIN@Example.ORG", "robin@example.org"),
        ('"Player, Robin" <robin@example.org>', "robin@example.org"),
        ("Player, Robin <robin@example.org>", "robin@example.org"),
        ("robin@example.org (Robin Player)", "robin@example.org"),
        ("=?utf-8?q?gm=40example=2Eorg?=\n <robin@example.org>", "robin@example.org"),
        ('"gm@example.org" <robin@example.org>', "robin@example.org"),
        ("gm@example.org <robin@example.org>", ""),
        ("gm@example.org, robin@example.org", ""),
        ("gm@example.org\nFrom: robin@example.org", ""),
        ("Robin", ""),
    ],
)
def test_the_sender_is_the_one_address_in_from(author, sender):
    assert read_letter(letter("HELP", head=f"From: {author}\n")).sender == sender


def test_a_folded_and_encoded_subject_is_one_line():
    head = "Subject: =?utf-8?B?UmU6IE5hemfD?=\n =?utf-8?B?u2w=?= [k3\u200by]\n\tnow\n"
    assert read_letter(letter("", head=head)).subject == "Re: Nazgûl [k3y] now"
