"""Whether the judge's own mail server vouched for a letter's From address (RFC 8601)."""

import re
from email.message import Message
from fnmatch import fnmatchcase
from typing import NamedTuple

MICROSOFT = "spf=*"  # its header mostly has no name, and begins with a result
_MINOR = ("x-", "arc", "bimi")  # some servers put these in headers above their main one


class Verdict(NamedTuple):
    """One Authentication-Results header."""

    server: str
    results: list[tuple[str, dict[str, str]]]  # as ("dkim=pass", {"header.d": "example.org"})
    place: int  # among all the headers
    on_top: bool  # above From and the server's own Received line, where no writer can put it

    @property
    def methods(self) -> set[str]:
        return {outcome.partition("=")[0] for outcome, _ in self.results}

    def facts(self, outcome: str) -> list[dict[str, str]]:
        return [facts for each, facts in self.results if each == outcome]

    def is_by(self, authserv_id: str) -> bool:
        return fnmatchcase(self.server, _server(authserv_id.lower()))


def is_authenticated(head: Message, sender: str, authserv_id: str) -> bool:
    """Only the server's topmost verdict counts, since a writer can put anything below it."""
    own = [each for each in verdicts(head) if each.is_by(authserv_id) and not _is_minor(each)]
    if not own or own[0].facts("dmarc=fail"):
        return False
    top = own[0]
    if top.server == MICROSOFT and "spf" not in top.methods:
        # Mail within one organisation is not checked. Microsoft strips this mark from all other.
        marks = head.get_all("X-MS-Exchange-Organization-AuthAs", [])
        if [str(mark).strip() for mark in marks] == ["Internal"]:
            return True
    signers = [facts.get("header.from", sender) for facts in top.facts("dmarc=pass")]
    for facts in _with_dkim(own).facts("dkim=pass"):
        signers.append(facts.get("header.d", facts.get("header.i", "")))
    return any(speaks_for(signer, sender) for signer in signers)


def speaks_for(signer: str, sender: str) -> bool:
    """Whether `signer` is the sender's domain, or one above it."""
    signer, domain = signer.rpartition("@")[2], sender.rpartition("@")[2]
    return bool(signer) and (domain == signer or ("." in signer and domain.endswith(f".{signer}")))


def verdicts(head: Message) -> list[Verdict]:
    found, on_top = [], True
    for place, (name, value) in enumerate((key.lower(), text) for key, text in head.raw_items()):
        if name == "authentication-results":
            clauses = re.sub(" ?= ?", "=", _bare(value)).split(";")
            results = [_result(clause) for clause in clauses if "=" in clause]
            found.append(Verdict(_server(clauses[0]), results, place, on_top))
        elif on_top and name in ("from", "received"):
            on_top = name == "received" and " with lmtp" in _bare(value)  # delivery adds a line
    return found


def _with_dkim(own: list[Verdict]) -> Verdict:
    """Separate filters write a header each: DMARC's first, then right below it SPF's or DKIM's."""
    top, *others = own
    if top.methods == {"dmarc"}:
        for place, verdict in enumerate(others, top.place + 1):
            if verdict.on_top and verdict.place == place and verdict.methods != {"spf"}:
                return top if "dmarc" in verdict.methods else verdict
    return top


def _is_minor(verdict: Verdict) -> bool:
    return bool(verdict.methods) and all(each.startswith(_MINOR) for each in verdict.methods)


def _server(clause: str) -> str:
    name = clause.strip().partition(" ")[0]
    return MICROSOFT if "=" in name or name == "mx.microsoft.com" else name


def _result(clause: str) -> tuple[str, dict[str, str]]:
    outcome, *words = clause.split()
    return outcome, dict(word.partition("=")[::2] for word in words)


def _bare(header: str) -> str:
    """Without comments, and with quoted strings made harmless: both can hold a writer's words."""
    kept, depth, quoted = [], 0, False
    for char in re.sub(r"\\.", "_", str(header).lower()):
        if quoted:
            quoted = char != '"'
            kept.append("_" * quoted if char in '";=' or char.isspace() else char)
        elif char in "()":
            depth = max(0, depth + (1 if char == "(" else -1))
            kept.append(" ")
        elif not depth:
            quoted = char == '"'
            kept.append("" if quoted else char)
    return " ".join("".join(kept).split())
