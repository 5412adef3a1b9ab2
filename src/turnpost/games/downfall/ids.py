"""The ids of the powers, figures and places that the rules name."""

ELVES, RANGER, NORTH, ROHAN, GONDOR = "elven-lords", "ranger", "north", "rohan", "gondor"
SARUMAN, HARAD, SAURON, ENTS = "saruman", "harad-rhun", "sauron", "ents"
FREE = (ELVES, RANGER, NORTH, ROHAN, GONDOR)
DARK = (SARUMAN, HARAD, SAURON)
POWERS = (*FREE, *DARK)

GANDALF, ELROND, GALADRIEL, EAGLES = "gandalf", "elrond", "galadriel", "eagles"
ARAGORN, FRODO, MERRY, NAZGUL = "aragorn", "frodo", "merry", "nazgul"
RANGERS, DEAD, BALROG = "rangers", "dead", "balrog"
LORDS = (GANDALF, ELROND, GALADRIEL)
PIECES = (*LORDS, ARAGORN, FRODO, MERRY, NAZGUL)
GREAT_ARMY = "host"  # Sauron's triple army, whatever its strength

NAMES = {
    GANDALF: "Gandalf",
    ELROND: "Elrond",
    GALADRIEL: "Galadriel",
    EAGLES: "the Eagles",
    ARAGORN: "Aragorn",
    FRODO: "Frodo & Sam",
    MERRY: "Merry & Pippin",
    NAZGUL: "the Nazgûl",
    RANGERS: "the Ranger Army",
    DEAD: "the Dead",
    BALROG: "the Balrog",
    # The Ents stand in one space, so they need names to be ordered by.
    "treebeard": "Treebeard",
    "leaflock": "Leaflock",
    "skinbark": "Skinbark",
    "quickbeam": "Quickbeam",
}

BARAD_DUR, FANGORN, FORNOST, GUNDABAD = "barad", "fangorn", "fornost", "gundabad"
ISENGARD, LAMEDON, LORIEN, MORIA = "isengard", "lamedon", "lorien", "moria"
MINAS_MORGUL, MINAS_TIRITH, ORODRUIN = "morgul", "tirith", "orodruin"
PELARGIR = "pelargir"
PATHS, CIRITH_UNGOL = "PD", "CU"  # the two passes that have no number
