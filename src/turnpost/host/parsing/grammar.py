"""Reading one line as a command."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lexer import PatternRE, PatternStr, TerminalDef

from turnpost.host.store.records import HeldLine
from turnpost.resources import GRAMMARS

SETTINGS = (
    *("player", "deadline", "short", "grace", "interrupt"),
    *("observers", "press_copies", "lot", "ontime"),
    *("approval", "press_mode", "vacate", "standin", "edition"),
    *("victory", "last_year", "stalemate", "dias", "position"),
)
SHEET_EDITS = ("delete", "clear", "void", "continue")

_LONGEST = 1000
# Only emoji that cannot mean "no" or "perhaps": thumbs up, ticks, smiles and the like.
_CHEERS = (
    r"[\U0001f44c\U0001f44d\U0001f449\U0001f64f\U0001f91e\U0001f389\U0001f3b2\U0001f642\U0001f60e"
    r"\U0001f600-\U0001f60a\U0001f3fb-\U0001f3ff\u2705\u2713\u2714\u2611\u263a\u2694\u2764\ufe0f]"
)
_MARKS = re.compile(rf"^(?:{_CHEERS}+\s*|[-*+\u2022\u2013\u2014]\s+|\(?\d{{1,2}}[.)]\s+)?[*_\"'`]*")
_POLITE = r"please|pls|thanks|thank you|many thanks|cheers"
_LEAD = re.compile(
    rf"^(?:(?:{_POLITE}|ok|okay|yes|great|good|fine|(?:all|looks) (?:good|fine)(?: to me)?"
    r"|i am|i'm|i'll|i(?= (?:approve|confirm|join|reject|resign)\b))[\s,.!:-]+)+",
    re.IGNORECASE,
)
_TAIL = re.compile(
    # An emoji straight after a colon is the message itself, as in a one-line BROADCAST.
    rf"(?:[\s,.!;:*_\"'`-]|[:;]-?\)|(?<!:)(?<!: ){_CHEERS}|\b(?:{_POLITE})\b){{1,20}}$",
    re.IGNORECASE,
)
_YES = re.compile(r"yes(?:[ ,:]+(?:[a-z]{1,2}\d?|and|all))*", re.IGNORECASE)
# These may end in a question mark. "Approve?" is no approval.
_QUESTIONS = {"help", "rules", "list", "status", "report", "map", "orders", "history", "summary"}
_NAMING_A_GAME = ("list", "history", "summary", "observe", "standby", "unobserve")


@dataclass
class Command:
    line: str
    tree: Tree[Token]
    body: list[str] = field(default_factory=list)  # the lines of a block, such as press
    closer: str = ""  # the line that closed the block, if any did
    under_phase: bool = False  # it stands among the orders for a later phase
    accepted: HeldLine | None = None  # it was held as this, and a person has replied CONFIRM

    @property
    def name(self) -> str:
        return str(self.tree.data)

    @property
    def confirmed(self) -> bool:
        """A line that was held for its place alone has not been shown as a weighty one."""
        return self.accepted is not None and self.accepted.doubt != "place"

    @property
    def gist(self) -> tuple[object, ...]:
        """The same for two commands that differ only in wording."""
        rules = [str(part.data) for part in self.tree.iter_subtrees()]
        words = [str(word).lower() for word in self.tree.scan_values(bool)]
        return (*rules, *words, *filter(None, map(str.strip, self.body)))

    @property
    def lines(self) -> list[str]:
        """As written, so that reading them again gives this command."""
        return [self.line, *self.body, *([self.closer] if self.closer else [])]

    @property
    def text(self) -> str:
        """The free text after the keywords, with the punctuation that `bare` took off."""
        line, text = _plain(self.line), self.word("TEXT")
        return line[line.rfind(text) :] if text else ""

    @property
    def long_side(self) -> str:
        """A list of sides, or one in several words. Any words pass, so the line may be prose."""
        if sides := self.part("sides"):
            return " ".join(map(str, sides.children))
        words = side.children if (side := self.part("side")) else []
        return " ".join(map(str, words)) if len(words) > 1 else ""

    @property
    def game(self) -> str:
        """The game that it names. Any word passes for one, so the line may be prose or an order."""
        return self.word("NAME").lower() if self.name in _NAMING_A_GAME else ""

    def part(self, rule: str) -> Tree[Token] | None:
        return next(self.tree.find_data(rule), None)

    def has(self, rule: str) -> bool:
        return self.part(rule) is not None

    def words(self, terminal: str) -> list[str]:
        return [str(token) for token in self.tree.find_token(terminal)]

    def word(self, terminal: str) -> str:
        return next(iter(self.words(terminal)), "")


def bare(line: str) -> str:
    """The line without list marks, politeness or closing punctuation."""
    words = _TAIL.sub("", _MARKS.sub("", _plain(line[:_LONGEST])))
    return words if _YES.fullmatch(words) else _LEAD.sub("", words)


def _plain(line: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", line).split())


def parse(line: str) -> Command | None:
    text = bare(line)
    try:
        command = Command(line.strip(), _parser().parse(text.rstrip("? ")))
    except UnexpectedInput:
        return None
    asking = text.endswith("?") and command.name not in _QUESTIONS
    return None if (asking or len(line) > _LONGEST) and not command.word("TEXT") else command


def unread(line: str) -> str:
    """The line from where it stops making sense as a command."""
    text = bare(line)
    parsing, at = _parser().parse_interactive(text), 0
    with suppress(UnexpectedInput):
        for token in parsing.lexer_thread.lex(parsing.parser_state):  # type: ignore[no-untyped-call]
            parsing.feed_token(token)
            if token.type == "ZONE":  # any word passes for one
                break
            at = token.end_pos
    while 0 < at < len(text) and text[at - 1 : at + 1].isalnum():
        at -= 1
    return text[at:].strip()


@cache
def _parser() -> Lark:
    grammar = (GRAMMARS / "commands.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", edit_terminals=_whole_words)


def _whole_words(terminal: TerminalDef) -> None:
    """Otherwise "ruler" would be RULE, and "bot@example.org" a bot."""
    if isinstance(terminal.pattern, PatternStr) and terminal.pattern.value[0].isalpha():
        terminal.pattern = PatternRE(rf"{terminal.pattern.value}(?![\w-])", flags=("i",))
        terminal.priority = 2
