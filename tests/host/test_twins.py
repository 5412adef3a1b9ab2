"""The twin test on whole letters, headers and attachments included."""

import re
from email import message_from_bytes, policy

from tests.host.club import GM, STRANGER
from turnpost.host import chronicle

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


def letters(club, address):
    return [contents(mail) for mail in club.inbox[address]]


def observe(club, name):
    club.write(STRANGER, f"OBSERVE {name}")
    club.reply(STRANGER, "CONFIRM")


def all_that_is_public(club, name):
    club.reply(STRANGER, "HISTORY\nSUMMARY\nSTATUS", "report")
    services, match = club.judge.services, club.match(name)
    game = services.games.open(match.game, match.data)
    page = chronicle.write(services.db, services.templates, game, match, public=True)
    return [*letters(club, STRANGER), page]


def play(club, orders, answer=None):
    """One turn, in which the dark sides keep asking how things stand. Returns their letters."""
    seats = [f"PLAYER {side} {address}" for side, address in SIDES.items()]
    club.write(GM, "\n".join(["CREATE moria ring", *seats, "DEADLINE every 3 days", "GRACE none"]))
    club.reply(GM, "CONFIRM")
    for address in SIDES.values():
        club.reply(address, "JOIN", "invitation")
    observe(club, "moria")

    def pry():
        club.reply(STRANGER, "STATUS\nHISTORY", "report")
        for address in (SAURON, SARUMAN):
            for text in ("STATUS", "ORDERS", "CONTINUE", "Search Rhudaur"):
                club.reply(address, text, "report")

    if orders:
        club.reply(FELLOWSHIP, orders, "report")
    club.reply(SAURON, "Nazgul 1: Fly to Rauros\nInterrupt if Frodo leaves Rivendell", "report")
    pry()
    club.wait(days=3, seconds=1)
    pry()
    club.reply(SARUMAN, "MAP\nMAP Rivendell", "report")  # in one twin, the turn is interrupted
    if answer:
        club.reply(FELLOWSHIP, answer, "interrupt")
    pry()
    assert not club.last(GM, "draft").says("upgraded")  # a prompt replays as it was shown
    club.reply(GM, "APPROVE", "draft")
    assert club.last(SAURON).kind == club.last(STRANGER).kind == "report"
    return [letters(club, SAURON), letters(club, SARUMAN), all_that_is_public(club, "moria")]


def test_what_one_side_does_in_secret_never_shows_in_anothers_letters(new_club):
    quiet, give = play(new_club(), None), "Frodo: Give the Ring to Sam"
    assert play(new_club(), f"{give}\nGandalf: March to Edorass\nREADY") == quiet  # one is held
    prompted = f"{give}\nInterrupt if Sam has the Ring"
    assert play(new_club(), prompted, "Sam: Give the Ring to Merry") == quiet
    *dark, observed = play(new_club(), "Frodo: Put on the Ring")
    assert dark != quiet[:2] and observed == quiet[2]  # what they can know shows, to them alone


def downfall(club, start, month):
    club.write(GM, f"CREATE arda downfall-4\nPLAYER ranger {FELLOWSHIP}\nPLAYER others bot")
    club.reply(GM, "CONFIRM")
    club.reply(FELLOWSHIP, "JOIN")
    for orders in (start, month):
        assert "refused" not in club.reply(FELLOWSHIP, orders, "report").subject
        assert len(club.orders("ranger", "arda")) == len(orders.split("\n"))
        club.play_turn()
    observe(club, "arda")
    return all_that_is_public(club, "arda")


def test_an_observer_of_downfall_sees_the_armies_and_nothing_of_the_pieces(new_club):
    one, other = new_club(), new_club()
    seen = downfall(one, "Gandalf starts in Bree", "A Rivendell - Hollin")
    assert downfall(other, "Gandalf starts in Dale", "A Rivendell - Hollin\nFrodo - Bree") == seen
    assert one.last(STRANGER, "report").says("A Rivendell - Hollin")
