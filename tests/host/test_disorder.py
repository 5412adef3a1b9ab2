"""Games in which letters are repeated, delayed, reordered, forged and misaddressed.

Every order names the turn for which it was written and the seat that wrote it. Nobody confirms,
so whatever the judge does, it does without asking.
"""

import re
import tempfile
from email.utils import formatdate
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.host.club import BLUE, GM, RED, STRANGER, UNVOUCHED, Club
from turnpost.host.store import matches

SEATS = {RED: "red", BLUE: "blue", GM: "gm"}
FIRST_PLOT = {RED: 0, BLUE: 10}  # a seat watches the plot so far past the turn's number
FROM_PLAYERS = [
    "Watch {plot}",
    "Watch {plot}\nREADY",
    "READY",
    "CLEAR",
    "DRAW no",
    "ORDERS\nREPORT",
]
FROM_THE_GM = [
    "PROCESS",
    "APPROVE",
    "REJECT",
    "ROLLBACK",
    "REPLAY",
    "EXTEND 1 day",
    "RULE chest 24",
]
writers = st.sampled_from([RED, BLUE, GM])
numbers = st.integers(0, 50)


class Disorder(RuleBasedStateMachine):
    begun = folder = None
    late = acted = 0

    def __init__(self):
        super().__init__()
        self.club = Club(Path(tempfile.mkdtemp(dir=self.folder)) / "club").copy(self.begun)
        self.in_the_post = []

    def teardown(self):
        self.club.judge.close()

    def facts(self):
        """All that decides how the game goes on."""
        match, turn = self.club.match(), self.club.turn()
        sheets = {seat: sheet.orders for seat, sheet in turn.sheets.items()}
        return match.turn, match.stage, match.deadline, turn.draft_stamp, turn.ready, sheets

    def compose(self, writer, pick):
        answered = self.club.inbox[writer][-1]
        texts = FROM_THE_GM if writer == GM else FROM_PLAYERS
        plot = FIRST_PLOT.get(writer, 0) + answered.turn
        return writer, texts[pick % len(texts)].format(plot=plot), answered, self.club.now

    def arrive(self, writer, text, answered, written):
        self.club.now += 1
        before = self.facts()
        self.club.write(writer, text, answered, headers={"Date": formatdate(written)})
        undoing = text == "ROLLBACK" and (answered.kind, answered.turn) == ("draft", before[0] - 1)
        if answered.turn != before[0] and not undoing:
            Disorder.late += 1
            assert self.facts() == before, f"{text!r} for turn {answered.turn}"
        Disorder.acted += self.facts() != before

    @rule(writer=writers, pick=numbers, delayed=st.booleans())
    def write(self, writer, pick, delayed):
        self.in_the_post.append(letter := self.compose(writer, pick))
        if not delayed:
            self.arrive(*letter)

    @precondition(lambda self: self.in_the_post)
    @rule(which=numbers)
    def deliver_late_or_again(self, which):
        self.arrive(*self.in_the_post[which % len(self.in_the_post)])

    @precondition(lambda self: self.club.match().turn < 9)
    @rule()
    def move_on(self):
        asked = self.club.reply(GM, "REPORT")
        self.club.write(GM, "APPROVE" if asked.kind == "draft" else "PROCESS", asked)

    @rule(owner=writers, pick=numbers, thief=st.sampled_from([RED, BLUE, STRANGER, None]))
    def misaddress(self, owner, pick, thief):
        """With the owner's token, from another address, or from the owner's own by a forger."""
        _, text, answered, _ = self.compose(owner, pick)
        text += f"\nREPLACE red {STRANGER}\nADDRESS {STRANGER}\nCONFIRM"
        if thief != owner and answered.kind != "confirm":  # that token is the owner's proof
            before = self.facts(), self.club.match().seats
            heard = len(self.club.inbox[owner])
            self.club.write(thief or owner, text, answered, headers={} if thief else UNVOUCHED)
            assert (self.facts(), self.club.match().seats) == before
            assert not thief or len(self.club.inbox[owner]) == heard
            if thief:
                refusal = self.club.inbox[thief].pop() if self.club.fresh else None
                assert not refusal or not re.search("tp-|Watch|isle", refusal.raw.decode())

    @invariant()
    def every_order_is_in_its_own_turn_and_seat(self):
        for number in range(1, self.club.match().turn + 1):
            sheets = matches.load_turn(self.club.judge.db, "isle", number).sheets
            for address, first in FIRST_PLOT.items():
                orders = sheets[SEATS[address]].orders if SEATS[address] in sheets else ()
                assert {order.text for order in orders} <= {f"Watch {first + number}"}

    @invariant()
    def no_secret_reaches_another_address(self):
        for reader in (RED, BLUE, STRANGER):
            text = "".join(mail.text for mail in self.club.fresh.get(reader, []))
            plots = {int(plot) for plot in re.findall(r"Watch (\d+)", text)}
            assert all(reader in FIRST_PLOT and 0 < p - FIRST_PLOT[reader] <= 10 for p in plots)
            assert "chest 24" not in text


def test_no_command_acts_on_another_turn_and_no_secret_strays(begun, tmp_path):
    Disorder.begun, Disorder.folder = begun, tmp_path
    run_state_machine_as_test(
        Disorder, settings=settings(max_examples=6, stateful_step_count=50, phases=[Phase.generate])
    )
    assert Disorder.late > 5 and Disorder.acted > 5
