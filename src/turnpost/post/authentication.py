"""Whether the judge's own mail server vouched for a letter's From address (RFC 8601)."""

import re
from fnmatch import fnmatchcase

from turnpost.post.mime import Part

ASIDES = ("x-", "arc=", "bimi=")  # some servers put these in headers above their main one


def is_authenticated(message: Part, sender: str, authserv_id: str) -> bool:
    """Only the server's topmost verdict counts: a writer can put anything below it."""
    for header in message.get_all("Authentication-Results", []):
        server, *results = (clause.strip() for clause in _bare(header.lower()).split(";"))
        if not fnmatchcase(server.partition(" ")[0], authserv_id.lower()):
            continue
        results = [result for result in results if result]
        if not results or not all(result.startswith(ASIDES) for result in results):
            return _passes(results, sender.rpartition("@")[2])
    return False


def server_name(message: Part) -> str | None:
    """The `authserv_id` that would match this letter's topmost verdict, if it has one."""
    name = re.split("[; ]", _bare(message.get("Authentication-Results", "").lower()))[0]
    if name.startswith("spf="):
        return "spf=*"  # Microsoft 365 gives no name
    # A numbered machine is one of several.
    return re.sub(r"^[^.]*\d[^.]*(?=\..*\.)", "*", name) or None


def _passes(results: list[str], domain: str) -> bool:
    found = [dict(word.partition("=")[::2] for word in _words(result)) for result in results]
    dmarc = [facts for facts in found if next(iter(facts)) == "dmarc"]
    dkim = [facts for facts in found if next(iter(facts)) == "dkim"]
    if any(facts["dmarc"] == "fail" for facts in dmarc):
        return False
    return any(
        facts["dmarc"] == "pass" and speaks_for(facts.get("header.from", domain), domain)
        for facts in dmarc
    ) or any(
        facts["dkim"] == "pass"
        and speaks_for(facts.get("header.d", facts.get("header.i", "")), domain)
        for facts in dkim
    )


def _words(result: str) -> list[str]:
    return result.replace(" =", "=").replace("= ", "=").split()


def speaks_for(signer: str, sender: str) -> bool:
    signer, domain = signer.rpartition("@")[2], sender.rpartition("@")[2]
    return bool(signer) and (domain == signer or ("." in signer and domain.endswith(f".{signer}")))


def _bare(header: str) -> str:
    """Without comments, and with quoted strings made harmless: both can hold a writer's words."""
    kept, depth, quoted = [], 0, False
    for char in re.sub(r"\\.", "_", header):
        if quoted:
            quoted = char != '"'
            kept.append(char if char not in '"; \t=' else "_" * quoted)
        elif char in "()":
            depth = max(0, depth + (1 if char == "(" else -1))
            kept.append(" ")
        elif not depth:
            quoted = char == '"'
            kept.append("" if quoted else char)
    return " ".join("".join(kept).split())
