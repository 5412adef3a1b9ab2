"""A Ring game's chronicle, letters and planning page, in Chromium."""

import os
import re
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect, sync_playwright

from tests.host.club import GM, Club
from tests.ring.chaos import GAME
from tests.ring.scenario_position import position
from turnpost.games.contract import Sheet
from turnpost.games.ring.view import Alarm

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

    def show(html, viewport, **device):
        (file := tmp_path / "page.html").write_bytes(html)
        page = browser.new_page(viewport=viewport, **device)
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


def spot(page, hex):
    """Where a hex is on the screen, by its printed number."""
    box = page.locator("#land text", has_text=hex).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"]


def width(page):
    return page.locator("#sheet").bounding_box()["width"]


def test_orders_planned_by_touch_are_entered_at_the_price_shown(show, club):
    seats = [f"PLAYER fellowship {ANN}", "PLAYER sauron bot", "PLAYER saruman bot"]
    club.write(GM, "\n".join(["CREATE moria ring", *seats, "DEADLINE every 3 days"]))
    club.reply(GM, "CONFIRM")
    token = re.search(r"tp-\w+", club.reply(ANN, "JOIN").subject)[0]
    club.reply(ANN, f"Frodo: March Bree\nGM: <img src=x> </script> {token} is my key", "report")
    html = club.reply(ANN, "MAP").files["moria-turn-1.html"]
    page = show(html, PHONE, has_touch=True, is_mobile=True, permissions=["clipboard-read"])
    expect(page.locator("#entered")).to_contain_text("GM: <img src=x> </script>")
    assert token not in page.locator("#entered").text_content() and fits(page)

    before, touch = width(page), page.context.new_cdp_session(page)
    for kind, apart in [("touchStart", 40), ("touchMove", 50)]:
        fingers = [{"id": n, "x": 180 + side * apart, "y": 230} for n, side in enumerate((-1, 1))]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert width(page) == pytest.approx(before * 50 / 40, rel=0.01)

    page.touchscreen.tap(*spot(page, "2510"))  # Rivendell
    page.get_by_role("checkbox", name="Boromir").tap()
    page.get_by_role("radio", name="March").tap()
    page.get_by_role("checkbox", name="Hex by hex").tap()
    for hex in ("2511", "2412"):
        page.touchscreen.tap(*spot(page, hex))
    page.get_by_label("Condition").select_option("if Nazgul are spotted, Flee")
    page.get_by_role("button", name="Done").tap()
    page.reload()
    page.get_by_role("button", name="Copy orders").tap()
    expect(page.locator("#copy")).to_have_text("Copied")
    orders = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(r"Frodo, .*: March 2511-\d{4}-2412; if Nazgul are spotted, Flee", orders)
    assert "Boromir" not in orders

    assert club.reply(ANN, orders, "map").kind == "receipt"
    sheet = club.turn("moria").sheets["fellowship"]
    assert [order.text for order in sheet.orders][1:] == [orders]  # Frodo's first has given way
    assert sheet.orders[1].cost == 2 + 3 + 7  # to march, for three hexes, and for the condition
    expect(page.locator("#total")).to_have_text(f"{sheet.total} of 100 points")


FRONT = """M1 at Osgiliath: 50 Eye Orcs
F1 at Osgiliath: 20 Men of Gondor
F2 at Edoras: 10 Riders of Rohan
Eomer at Edoras: leading F2
Gorbag at Cair Andros
Boromir at Cair Andros
Sam at Rauros: has Elven Rope
Gimli at Rauros
Nazgul 1 at Minas Morgul
Nazgul 2 at Minas Morgul"""


def planned(show, side, entered="", viewport=DESK, **changes):
    view = replace(GAME.view(position(GAME.rules, FRONT), side), **changes)
    sheet = GAME.read_orders(view, entered, Sheet()).sheet
    assert len(sheet.orders) == len(entered.splitlines())
    page = show(GAME.planner(view, sheet).encode(), viewport)
    page.wait_for_selector("#app")
    return page, view, sheet


def test_the_page_is_worked_by_keys_alone_and_zooms_by_wheel(show):
    page, view, sheet = planned(show, "sauron")
    before = width(page)
    page.keyboard.press("+")
    assert width(page) == pytest.approx(before * 1.4)
    page.mouse.move(300, 300)
    page.mouse.wheel(0, 100)
    page.wait_for_function(f"() => sheet.getBoundingClientRect().width < {before * 1.3}")

    def tab_to(words):
        for _ in range(20):
            page.keyboard.press("Tab")
            if words in page.evaluate("document.activeElement.outerHTML"):
                return
        pytest.fail(f"Tab does not reach {words}")

    tab_to("M1 (50)")
    for key in ("Enter", "ArrowUp", "ArrowUp", "ArrowLeft", "Enter"):  # from 4436
        page.keyboard.press(key)
    tab_to("mode-March")
    page.keyboard.press("ArrowRight")
    tab_to('id="condition"')
    for key in ("ArrowDown", "Escape"):
        page.keyboard.press(key)
    orders = page.locator("#orders").input_value()
    assert orders == "M1: Scout 4334; if outnumbered, Flee"
    total = GAME.read_orders(view, orders, sheet).sheet.total
    expect(page.locator("#total")).to_have_text(f"{total} of 100 points")


def test_leaders_are_listed_and_an_order_for_one_leaves_the_army_s_standing(show):
    page, *_ = planned(show, "fellowship", viewport=PHONE)
    forces = page.locator("#forces button")
    expect(forces.filter(has_text="Eomer")).to_contain_text("going with F2")
    forces.filter(has_text="F2 (10)").click()
    expect(page.locator("#who :checked")).to_be_in_viewport(ratio=1)
    page.get_by_role("radio", name="Hold").click()
    page.get_by_role("checkbox", name="Eomer").click()
    page.get_by_role("radio", name="Guard").click()
    press(page, "Done")
    assert page.locator("#orders").input_value() == "F2: Hold\nEomer: Guard"


def way(forecast):
    """This turn's hexes, and the turn of arrival."""
    forecast = forecast.replace("Fly to", "Flies to").replace("Stay at", "Stays at")
    hexes = re.search(r"(?:Flies to|Stays at|\d{4}-\d{4}).*?(?=, \d+ hex|\.)|$", forecast)[0]
    return hexes, re.findall(
        r"arrives in turn \d+|no more this turn|breaks off", forecast.split("\n")[0]
    )


ALARM = Alarm((), ("4436",), ("M1", "Gorbag"), {"M1": 2, "Gorbag": 0})
MODES = {"March", "Scout", "Flee", "Pursue", "Ambush", "Hold", "Guard", "Patrol"}


@pytest.mark.parametrize(
    ("side", "forces", "entered", "alarm", "modes"),
    [
        ("fellowship", ["Sam", "F2"], "Sam: Never enter Dagorlad\nGimli: March Bree", None, MODES),
        ("sauron", ["Nazgul 1", "M1"], "Nazgul 1, 2: Fly Moria", None, {*MODES, "Fly", "Attack"}),
        ("sauron", ["Gorbag", "M1"], "", ALARM, {*MODES, "Attack"}),
    ],
)
def test_every_mode_and_condition_has_the_judge_s_price_and_route(
    show, side, forces, entered, alarm, modes
):
    page, view, sheet = planned(show, side, entered, prompt=alarm)
    goals = ["Black Gate", "Crack of Doom", "4537", "Lorien", "3232", "Dead Marshes", "4135"]
    script = (Path(__file__).parent / "every_order.js").read_text()
    said = page.evaluate(script, {"goals": goals, "forces": forces})
    # The page shows the way that is ordered. A receipt also shows what the enemy would make of it.
    own = {unit.hex for unit in (*view.characters, *view.armies)}
    calm = replace(view, sightings=tuple(s for s in view.sightings if s.hex in own), citadels=())
    for line, cost, total, forecast in said:
        receipt = GAME.read_orders(calm, line, sheet)
        (order,) = receipt.read
        assert (line, order.cost) == (line, int(cost.split()[0])) and order.status != "refused"
        assert total == f"{receipt.sheet.total} of {receipt.sheet.allowance} points", line
        turned = re.search("true already|comes true|depends on", order.forecast)
        if order.status != "cut" and not turned and "in sight" not in forecast:
            assert way(forecast) == way(order.forecast), line
    assert {re.search(r": (\w+)", line)[1] for line, *_ in said} == modes
    assert sum(";" in line for line, *_ in said) > 30 and sum(any(way(x[3])) for x in said) > 50
