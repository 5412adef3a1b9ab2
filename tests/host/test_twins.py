"""The twin test on whole letters, headers and attachments included."""

import re
from email import message_from_bytes, policy

from tests.host.club import GM

SIDES = {side: f"{side}@club.test" for side in ("fellowship", "sauron", "saruman")}
FELLOWSHIP, SAURON, SARUMAN = SIDES.values()
RANDOM = re.compile(r"tp-\w{16}|<[^<>\s]+@[^<>\s]+>|boundary=\S+")  # tokens and Message-IDs


def contents(mail):
    message = message_from_bytes(mail.raw, policy=policy.default)
    return [
        (
            [(name, RANDOM.sub("*", str(value))) for name, value in part.items()],
            None if part.is_multipart() else part.get_payload(decode=True),
        )
        for part in message.walk()
    ]


def play(club, orders, answer=None):
    """One turn, in which the dark sides keep asking how things stand. Returns their letters."""
    seats = [f"PLAYER {side} {address}" for side, address in SIDES.items()]
    club.write(GM, "\n".join(["CREATE moria ring", *seats, "DEADLINE every 3 days", "GRACE none"]))
    club.reply(GM, "CONFIRM")
    for address in SIDES.values():
        club.reply(address, "JOIN", "invitation")

    def pry():
        for address in (SAURON, SARUMAN):
            for text in ("STATUS", "ORDERS", "CONTINUE", "Search Rhudaur"):
                club.reply(address, text, "report")

    if orders:
        club.reply(FELLOWSHIP, orders, "report")
    club.reply(SAURON, "Nazgul 1: Fly to Rauros\nInterrupt if Frodo leaves Rivendell", "report")
    pry()
    club.wait(days=3, seconds=1)
    pry()
    if answer:
        club.reply(FELLOWSHIP, answer, "interrupt")
    pry()
    assert not club.last(GM, "draft").says("upgraded")  # a prompt replays as it was shown
    club.reply(GM, "APPROVE", "draft")
    assert club.last(SAURON).kind == "report"
    return [[contents(mail) for mail in club.inbox[address]] for address in (SAURON, SARUMAN)]


def test_what_one_side_does_in_secret_never_shows_in_anothers_letters(new_club):
    quiet, give = play(new_club(), None), "Frodo: Give the Ring to Sam"
    assert play(new_club(), f"{give}\nGandalf: March to Edorass\nREADY") == quiet  # one is held
    prompted = f"{give}\nInterrupt if Sam has the Ring"
    assert play(new_club(), prompted, "Sam: Give the Ring to Merry") == quiet
    assert play(new_club(), "Frodo: Put on the Ring") != quiet  # what they can know does show
