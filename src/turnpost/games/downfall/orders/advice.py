"""What to tell a player whose order cannot be read: the form of the one that he seems to mean."""

from turnpost.games.diplomacy.orders.words import Word
from turnpost.games.downfall.ids import BALROG, EAGLES
from turnpost.games.downfall.state import Step

FORMS: dict[Step, str] = {
    "start": 'Write "Gandalf starts in Bree", or "Aragorn starts in Fornost".',
    "move": 'Orders look like "A Dale - Erebor", "A Dale H" or "A Dale S A Iron Hills - Erebor".',
    "retreat": 'Write "A Dale R Erebor", or "Disband A Dale".',
    "adjust": 'Write "Build A Edoras", or "Disband A Edoras".',
}

_CARRYING = (
    'Fleets carry armies so: "F Pelargir loads A Lebennin", then "F Tolfalas lands in Umbar".'
)
_EAGLES = (
    'Ordering the Eagles calls them: "Eagles attack Udûn", "Eagles S A Lorien" or '
    '"Gandalf flies to Edoras".'
)
_LEAVE = 'Write "Allow horse" or "Allow Rangers".'
_UNDOING = (
    'To take an order back, DELETE it. To end a standing one, write "Forbid horse", '
    '"Forbid Rangers", "Galadriel opposes nobody" or "Fight on".'
)

# By the word at which the reading stopped,
_FOR_WORD = {
    ("c", "convoy", "convoys", "carry", "carries", "transports", "ferries", "aboard"): _CARRYING,
    ("if", "unless"): 'The only condition is on a second move: "Aragorn - Bree then Rhudaur else '
    'Shire".',
    ("search", "searches", "look", "looks"): "The Ring is found by moving into its space.",
    ("give", "gives", "hands"): 'To hand the Ring on, one "drops the Ring" and another in '
    'the same space "picks up the Ring".',
    ("destroy", "destroys"): 'Write "Frodo throws the Ring", or "TA Udûn - Dagorlad and kill".',
    ("call", "calls", "summon", "summons"): _EAGLES,
    ("may",): _LEAVE,
    ("no", "not", "do", "does", "dont", "never"): _UNDOING,
}
# and otherwise by what the order speaks of. The first that fits is given.
_FOR_TOPIC = {
    ("_SUPPORT", "_LAND"): 'To support a landing, name the army: "A Harad S A Tolfalas - Umbar".',
    ("_LAND",): _CARRYING,
    ("_LOAD",): _CARRYING,
    ("_BOARD",): 'Write "A Lebennin boards F Pelargir".',
    ("_FLOOD",): 'Write "Elrond floods", or "Elrond floods Rhudaur - Hollin against Saruman".',
    ("_APPEAL",): 'Write "Merry appeals", and send the words by PRESS TO gm.',
    ("_OPPOSE",): 'Write "Galadriel opposes Sauron and Saruman".',
    ("_NEUTRALISE",): 'Write "A Moria neutralises". It does so where it ends the month.',
    ("_RESTORE",): 'Write "A Edoras restores". It does so where it ends the month.',
    ("_SHUT",): 'Sauron may "Shut pass 4", one a month. In Pelargir, "F Pelargir vetoes".',
    ("_GATHER",): 'The Elven Lords order "Allow Rangers", and the Ranger "Ranger Army gathers".',
    ("HORSE",): _LEAVE,
    ("_RING",): 'Write "Frodo picks up the Ring", or drops, puts on or throws it.',
    (EAGLES,): _EAGLES,
    (BALROG,): 'Write "Wake the Balrog".',
    ("_WITH",): 'A piece has an order of its own: "Elrond with A Rivendell", or "S" to support it.',
}


def for_word(word: Word) -> str:
    return next((advice for words, advice in _FOR_WORD.items() if word.text in words), "")


def for_topic(words: list[Word]) -> str:
    spoken = {word.value if word.terminal == "NAME" else word.terminal for word in words}
    return next((advice for topic, advice in _FOR_TOPIC.items() if spoken >= {*topic}), "")
