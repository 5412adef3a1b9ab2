"""Lines whose sense is easily turned round, by a suggestion or by the reading."""

import pytest
from msgspec.structs import replace

from tests.ring.orders.test_forecasts import play, receipt
from turnpost.games.ring.view import Alarm

F, M, H = "fellowship", "sauron", "saruman"


@pytest.mark.parametrize(
    ("side", "text", "kept", "never"),
    [
        (F, "F1: Attack if their strength is under 50", "the enemy's strength", "spotted"),
        (F, "F1: Attack if Sauron's strength is under 50", "Eye Orcs", "this force"),
        (F, "F3: If the Orcs' losses exceed 10, Attack", "losses of Orcs", "strength"),
        (M, "M6: Do not attack until M5 arrives", "present, Attack", "is present, Do not"),
        (M, "M6: Do not flee until M5 arrives", "until army M5", "is present, Do not"),
        (M, "M4: keep going north", "March north", "Hold"),
        (M, "Nazgul 4, 5: Meet at Bree, then march to Moria avoiding Lorien", "Wait", "Flee"),
        (H, "Ugluk: Take the prisoner to Isengard", "March to Isengard", "to the prisoners, then"),
        (H, "Radagast rides to Edoras and keeps an eye out for hobbits", "Edoras", "to Hobbits"),
        (H, "Reveal my strength at Isengard to Sauron", "my army at Isengard", "Saruman"),
    ],
)
def test_the_first_suggestion_keeps_the_sense_and_none_reverses_it(
    read, opening, side, text, kept, never
):
    (order,) = read(opening[side], text)
    assert kept in order.suggestions[0].text
    assert [one.text for one in order.suggestions if never in one.text] == []


@pytest.mark.parametrize("text", ["M4: keep going", "M4: carry on", "Nazgul 4: Fly there"])
def test_nothing_is_suggested_where_the_goal_is_missing(read, opening, text):
    assert [(one.status, one.suggestions) for one in read(opening[M], text)] == [("refused", ())]


def test_an_answer_may_speak_of_the_scene_and_give_a_policy(read, opening):
    view = replace(opening[M], prompt=Alarm((), ("4629",), ("Nazgul 4",)))
    assert read(view, "Nazgul 4: Fly there")[0].suggestions[0].text == "Nazgul 4: Fly to 4629"
    assert read(view, "Nazgul 4: Fight last")[0].reading == "Nazgul 4: Fight last."


def test_the_army_at_a_besieged_citadel_is_not_taken_for_the_besieger():
    given = "M6 at Dol Amroth: 30 Haradrim; F4 at Dol Amroth: 20 Men of Gondor"
    _, made = receipt(given, M, "M6: If the army at Dol Amroth attacks, flee east")
    assert made.orders == ()


@pytest.mark.parametrize(
    ("side", "text", "reading"),
    [
        (F, "Frodo fights last", "Standing: Frodo: Fight last."),
        (H, "H1, H2: Merge", "Army H1 and army H2: Merge."),
        (H, "Saruman: March to H1 and lead it", "Saruman: March to army H1, then Lead army H1."),
        (H, "Saruman: Return to Isengard", "Saruman: March to Isengard."),
        (
            F,
            "F5: If Helm's Deep is attacked, march to Helm's Deep, but only attack at 1-1",
            "Army F5: If Helm's Deep is attacked, March to Helm's Deep; "
            "Attack only if the odds are at least 1-1.",
        ),
    ],
)
def test_a_reading_says_it_once_and_means_the_same(strictly, side, text, reading):
    assert strictly(side, text).reading == reading
    assert strictly(side, reading).meaning == strictly(side, text).meaning


@pytest.mark.parametrize(("limit", "fights"), [(40, False), (41, True)])
def test_a_condition_asks_the_enemys_strength(limit, fights):
    given = "F1 at 4520: 90 Elves; M1 at 4520: 40 Eye Orcs"
    state, made = receipt(given, F, f"F1: Attack if the enemy's strength is under {limit}")
    assert any(one.event.kind == "round" for one in play(state, F, made).events) == fights


def test_a_condition_asks_the_enemys_losses_and_not_the_forces_own():
    given = "F1 at 4520: 200 Elves; M1 at 4520: 60 Eye Orcs"

    def rounds(order):
        state, made = receipt(given, F, order)
        events = (one.event for one in play(state, F, made).events if one.seats == (F,))
        return [event.losses for event in events if event.kind == "round"]

    (ours, theirs), *later = rounds("F1: Attack")
    assert later and ours != theirs
    assert len(rounds(f"F1: Attack; if the enemy's losses are at least {theirs}, Hold")) == 1
    assert len(rounds(f"F1: Attack; if the enemy's losses exceed {theirs}, Hold")) > 1
