"""A Ring game's chronicle and letters, in Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.host.club import GM, Club

ANN = "ann@club.test"
PHONE, DESK = {"width": 360, "height": 740}, {"width": 1300, "height": 800}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium is not installed (apt-get install chromium)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", *QUIET])


@pytest.fixture(scope="module")
def ended(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("browser") / "club")
    seats = [f"PLAYER fellowship {ANN}", "PLAYER sauron bot", "PLAYER saruman bot"]
    club.write(GM, "\n".join(["CREATE moria ring", *seats, "DEADLINE every 3 days"]))
    club.reply(GM, "CONFIRM")
    club.reply(ANN, "JOIN")
    club.reply(ANN, "Frodo: Give the Ring to Sam\nRumor: Frodo is in Dunland", "report")
    club.play_turn()
    club.reply(ANN, "Aragorn: Scout to Lorien", "report")
    club.play_turn()
    club.reply(GM, "END")
    club.judge.close()
    return club


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page from a file. It must raise no error, and ask for nothing from outside."""
    troubles = []

    def show(html, viewport):
        (file := tmp_path / "page.html").write_bytes(html)
        page = browser.new_page(viewport=viewport)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("console", lambda message: troubles.append(message.text))
        page.on("request", lambda asked: asked.url.startswith("http") and troubles.append(asked))
        page.goto(file.as_uri())
        return page

    yield show
    assert not troubles


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def chronicle(club):
    return club.last(ANN).files["moria-chronicle.html"]


def test_it_steps_through_the_turns_and_sets_belief_beside_truth(show, ended):
    page = show(chronicle(ended), DESK)
    title, picture, words, orders = map(page.locator, ("#title", "#map", "#words", "#orders"))
    expect(title).to_have_text("The opening")
    expect(picture).to_contain_text("Frodo has the Ring")
    press(page, "The next turn")
    expect(title).to_have_text("After Turn 1")
    expect(picture).to_contain_text("Sam has the Ring")
    expect(words).to_contain_text('"Frodo is in Dunland." (planted by the Fellowship)')
    press(page, "Orders")
    expect(orders.get_by_text("Frodo: Give the Ring to Sam")).to_be_visible()
    expect(orders).to_contain_text("Sauron, played by a bot")

    press(page, "Sauron")
    expect(words).to_contain_text("Report to the Dark Tower")
    for part in (picture, words, orders):
        expect(part).not_to_contain_text("Ring to Sam")
        expect(part).not_to_contain_text("Sam has the Ring")
    expect(words).not_to_contain_text("planted")

    page.keyboard.press("ArrowRight")
    expect(title).to_have_text("After Turn 2")
    expect(page.get_by_role("button", name="The next turn")).to_be_disabled()


def test_its_recipe_gives_the_first_report_s_hash_and_every_die(show, ended, capsys):
    page = show(chronicle(ended), DESK)
    page.locator("#slider").fill("2")
    press(page, "Dice")
    exec(page.locator("#recipe").inner_text(), recipe := {})
    first = next(mail for mail in ended.inbox[ANN] if mail.kind == "report")
    assert first.says(capsys.readouterr().out.split()[0])
    cells = page.locator("#dice td").all_inner_texts()
    assert cells
    for name, shown in zip(cells[::2], cells[1::2], strict=True):
        result, sides = map(int, shown.split(" of "))
        assert recipe["die"](name, sides) == result


def test_on_a_phone_it_fits_and_a_tap_magnifies_the_map(show, ended):
    page = show(chronicle(ended), PHONE)
    picture = page.locator("#map > svg")
    assert picture.bounding_box()["width"] < PHONE["width"] and fits(page)
    picture.click()
    assert picture.bounding_box()["width"] > 1500 and fits(page)
    assert page.locator("#window").evaluate("pane => pane.scrollLeft") > 300


def test_keys_zoom_the_map_and_a_turn_opens_at_its_top_and_a_reload_keeps_the_place(show, ended):
    page = show(chronicle(ended), PHONE)
    title, picture, pane = map(page.locator, ("#title", "#map > svg", "#window"))
    whole = picture.bounding_box()["width"]
    for key in "++":
        page.keyboard.press(key)
    assert picture.bounding_box()["width"] == pytest.approx(whole * 1.5**2, abs=2)
    page.evaluate("scrollTo(0, 900)")
    press(page, "The next turn")
    bar = page.locator("#controls").bounding_box()
    assert page.locator("#chapter").bounding_box()["y"] == pytest.approx(bar["height"], abs=2)

    press(page, "Sauron")
    page.evaluate("scrollTo(0, 500)")
    left = pane.evaluate("pane => pane.scrollLeft")
    page.wait_for_function("() => history.state?.page === 500")
    page.reload()
    expect(title).to_have_text("After Turn 1")
    expect(page.locator("#words")).to_contain_text("Report to the Dark Tower")
    assert page.evaluate("scrollY") == 500 and pane.evaluate("pane => pane.scrollLeft") == left > 0
    page.keyboard.press("0")
    assert picture.bounding_box()["width"] == whole


def test_every_letter_fits_a_phone_with_its_pictures_showing(show, ended):
    for reader, kind in [(ANN, "invitation"), (ANN, "report"), (ANN, "receipt"), (GM, "draft")]:
        page = show(ended.last(reader, kind).html.encode(), PHONE)
        widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
        assert fits(page) and all(widths) and bool(widths) == (kind in ("report", "receipt"))
