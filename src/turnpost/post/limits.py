"""How much a letter may hold. docs/letters.md states the same figures."""

from turnpost.errors import TurnpostError

MAX_BYTES = 10_000_000  # the whole letter, with its attachments
MAX_HEADER_BYTES = 200_000
MAX_SOURCE = 2_000_000  # characters of HTML and text, as sent
MAX_TEXT = 200_000  # characters of text, with quotes
MAX_RAW_LINES = 150_000  # with those of encoded attachments
MAX_LINES = 4_000
MAX_LINE_LENGTH = 10_000
MAX_PARTS = 200
MAX_PART_DEPTH = 20
MAX_HTML_DEPTH = 200
MAX_HTML_TAGS = 15_000

DAMAGED = "The letter arrived damaged, so none of it was read. Please send it again."
ENCRYPTED = (
    "The letter is encrypted or sealed, and the judge has no key, so none of it was read. "
    "Please send it again without encryption."
)


class Unreadable(TurnpostError):
    """The letter is refused whole. The message is for its writer."""


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise Unreadable(
            f"The letter has more than {limit:,} {what}, so none of it was read. "
            "Please send it again as a short, plain letter."
        )
