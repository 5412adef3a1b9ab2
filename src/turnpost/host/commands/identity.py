"""Who is writing, whether that is proven, and which of the judge's letters they answer."""

from turnpost.host.services import Services
from turnpost.host.store import matches, outbox, tokens
from turnpost.host.store.records import Match
from turnpost.host.store.tokens import Token
from turnpost.post.addresses import untagged
from turnpost.post.letter import Letter

_MOST_QUOTABLE = 8


def answered(services: Services, letter: Letter) -> outbox.Item | None:
    """The judge's letter to which this one replies."""
    return outbox.find(services.db, [letter.in_reply_to or "", *reversed(letter.references[-20:])])


def token_of(services: Services, letter: Letter) -> Token | None:
    """The token in the subject, or else the one in the letter that is answered."""
    for secret in tokens.secrets_in(letter.subject)[:5]:
        if token := tokens.look_up(services.db, secret):
            return token
    earlier = answered(services, letter)
    return tokens.look_up(services.db, earlier.token) if earlier else None


def holds(match: Match, token: Token, sender: str) -> bool:
    return not token.guest and match.seats[token.seat].has(sender)


def is_proven(services: Services, letter: Letter, signed: bool) -> bool:
    """A letter to somebody else proves nothing, as its reader could pass it on unchanged."""
    addressed = untagged(services.config.address) in map(untagged, letter.recipients)
    return addressed and (letter.authenticated or signed)


def is_gamesmaster(services: Services, address: str) -> bool:
    return untagged(address) in map(untagged, services.config.gamesmasters)


def answers_lost_letter(letter: Letter, token: Token | None) -> bool:
    """Whether its token is one that the judge no longer knows, as after a restore."""
    return token is None and bool(tokens.secrets_in(letter.subject))


def quotable(services: Services, letter: Letter, token: Token | None) -> list[str]:
    """The texts of the judge's letters that this one may quote, the likeliest first."""
    db, earlier = services.db, answered(services, letter)
    if answers_lost_letter(letter, token) and not earlier:
        return []  # a like one would leave its differences to pass for the writer's words
    texts = [earlier.text] if earlier else []
    if token:
        texts += outbox.quotable(db, 2, 1 if earlier else 4, token=token.secret)
    places = [(token.match, token.seat)] if token else matches.seats_of(db, letter.sender)
    # An answer lists the lines that were not taken out, so a guest could test guesses at secrets.
    only = {"recipient": token.guest} if token and token.guest else {}
    for match, seat in places[:3]:
        texts += outbox.quotable(db, 3, 0 if earlier else 2, match=match, seat=seat, **only)
    return list(dict.fromkeys(texts))[:_MOST_QUOTABLE]
