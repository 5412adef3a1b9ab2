"""Plays parts of games, and keeps their databases in fixtures/databases/, named for the version.

    .venv/bin/python -m tools.keep_database

Run it when a release brings a new version of the format. It never replaces a file, since
tests/host/test_upgrades.py plays on from each as its own release wrote it.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.host.club import GM, Club
from turnpost.host.store.schema import migrations

KEPT = Path(__file__).parents[1] / "fixtures" / "databases"
FELLOWSHIP, SAURON, SARUMAN, ENGLAND, FRANCE, RANGER = (
    f"{side}@club.test"
    for side in ("fellowship", "sauron", "saruman", "england", "france", "ranger")
)
ELVES = "elven-lords@club.test"
BOTS = ("austria", "germany", "italy", "russia", "turkey")


def begin(club, name, game, people, bots=()):
    seats = [f"PLAYER {address.partition('@')[0]} {address}" for address in people]
    seats += [f"PLAYER {side} bot" for side in bots]
    club.write(GM, "\n".join([f"CREATE {name} {game}", *seats, "DEADLINE Friday 20:00 UTC"]))
    club.reply(GM, "CONFIRM")
    for address in people:
        club.reply(address, "JOIN", "invitation")


def play_ring(club):
    """To turn 2, with a standing order in force, two sheets stored and an interrupt unanswered."""
    begin(club, "moria", "ring", (FELLOWSHIP, SAURON, SARUMAN))
    club.reply(SARUMAN, "Standing: Saruman: Ambush any Hobbits", "report")
    club.play_turn()
    club.reply(SAURON, "Nazgul 1: Fly to Rauros", "report")
    club.reply(FELLOWSHIP, "Frodo: Give the Ring to Sam\nInterrupt if Sam has the Ring", "report")
    club.reply(GM, "PROCESS")
    assert club.match("moria").stage == "interrupted"


def play_diplomacy(club):
    """To the first autumn, with one letter held, one unanswered and one not yet handled."""
    begin(club, "vienna", "diplomacy", (ENGLAND, FRANCE), BOTS)
    club.reply(ENGLAND, "F Lon - Nth", "report")
    club.reply(FRANCE, "A Mar - Spa", "report")
    club.play_turn()
    club.write(FRANCE, "A Spa - Por")
    club.smtp_up = False
    club.reply(ENGLAND, "A Lvp - Yor", "report")
    club.post(ENGLAND, "F Edi - Nwg", club.last(ENGLAND, "report"))


def early(club):
    """Two games in their first turns. Returns the subjects of letters that a test answers."""
    play_ring(club)
    gm_of_moria = club.last(GM).subject
    play_diplomacy(club)
    return {
        "moria": gm_of_moria,
        "vienna": club.last(GM).subject,
        "interrupt": club.last(FELLOWSHIP, "interrupt").subject,
        "confirm": club.last(FRANCE, "confirm").subject,
    }


def later(club):
    """A finished game, a variant's draft with a ruling, and Downfall with the Ents awake."""

    def say(writer, text, kind=None):
        club.write(writer, text, subject=club.last(writer, kind).subject)  # quotes take room

    def play_turn(*rulings):
        say(GM, "PROCESS")
        if rulings:
            say(GM, "\n".join(rulings), "draft")
            assert club.last(GM, "draft").says(f"You ruled: {rulings[-1][5:]}")
        say(GM, "APPROVE", "draft")

    begin(club, "doom", "ring", (FELLOWSHIP,), ["others"])
    say(FELLOWSHIP, "Gandalf: March to Lorien", "report")
    play_turn("RULE wound Frodo 1")
    say(FELLOWSHIP, "DRAW")
    assert club.match("doom").stage == "over"

    begin(club, "iberia", "espana-vieja", (FRANCE,), ["others"])
    play_turn()
    say(GM, "PROCESS")
    say(GM, "RULE give Toledo to France", "draft")
    draft = club.last(GM, "draft")
    assert club.turn("iberia").rulings

    begin(club, "shire", "downfall", (ELVES, RANGER), ["others"])
    say(ELVES, "Gandalf starts in Fangorn", "report")
    say(RANGER, "Aragorn starts in Bree", "report")
    play_turn()
    say(ELVES, "Gandalf appeals to the Ents", "report")
    play_turn("RULE wake the Ents", "RULE Treebeard - Isengard")
    while club.match("shire").turn < 6 or club.turn("shire").short:
        play_turn()
    say(RANGER, "Frodo - Bree", "report")
    assert club.orders("ranger", "shire")
    return {
        "draft": draft.subject,
        "shire": club.last(GM).subject,
        "ranger": club.last(RANGER).subject,
    }


def keep(play, suffix):
    with TemporaryDirectory() as folder:
        club = Club(Path(folder) / "club")
        kept = KEPT / f"version-{len(migrations.applied(club.judge.db))}{suffix}.db"
        if not kept.exists():
            subjects = play(club)
            club.judge.db.execute(
                "update outbox set raw = x'' where state = 'sent'"
            )  # as in a week
            club.judge.db.execute("pragma page_size = 1024")  # it packs smaller
            club.judge.db.execute("vacuum into ?", [str(kept)])
            kept.with_suffix(".json").write_text(json.dumps(subjects, indent=2) + "\n")
            print(f"{kept.name}: {kept.stat().st_size // 1024} KB")
        club.judge.close()


if __name__ == "__main__":
    keep(early, "")
    keep(later, "-later")
