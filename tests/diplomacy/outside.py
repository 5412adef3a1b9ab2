"""Readers for the outside test data, which turn it into lines for `turnpost adjudicate`."""

import re
from collections import defaultdict

_SEASONS = {"Spring": "S", "Fall": "F"}


def datc_cases(shared, file="diplomacy/datc/datc_v2.4_06.txt"):
    """Each case as (id, blocks), where a block is a list of (power, text, succeeded)."""
    text = (shared / file).read_text(encoding="latin-1")
    cases, blocks, block = [], {}, []
    for raw in text.splitlines():
        line = raw.partition("#")[0].strip()
        word, _, rest = line.partition(" ")
        if word == "VARIANT_ALL":
            continue
        if word == "CASE":
            blocks = {"phase": "S1901M"}
            cases.append((rest.split()[0].rstrip("."), blocks))
        elif word == "PRESTATE_SETPHASE":
            season, year, step = rest.replace(",", "").split()
            blocks["phase"] = f"{_SEASONS[season]}{year}{step[0]}"
        elif re.fullmatch("[A-Z_]+|Orders", word):
            block = blocks[word.upper()] = []
        elif line:
            verdict, power, entry = re.fullmatch(r"(?:([A-Z]{7}): )?(\w+):?\s+(.*)", line).groups()
            block.append((power.lower().replace("germnay", "germany"), entry, verdict == "SUCCESS"))
    return cases


def by_power(block):
    table = defaultdict(list)
    for power, text, _ in block:
        table[power].append(text)
    return table


def real_game(path):
    """Each phase as a dict of phase, units, dislodged, centres and orders."""
    phases = []
    for line in map(str.strip, path.read_text(encoding="utf-8").splitlines()):
        words = line.replace(":", "").split()
        if not words or line in ("POSITIONS", "ORDERS"):
            continue
        if words[0] == "PHASE":
            season = "W" if words[3] == "Adjustment" else _SEASONS[words[2]]
            tables = {key: defaultdict(list) for key in ("units", "dislodged", "centres", "orders")}
            phases.append({"phase": f"{season}{words[1]}{words[3][0]}", **tables})
        elif ":" in line:
            power, what, place = words[0].lower(), words[1], words[2]
            key = "centres" if what == "supply" else "dislodged" if "/" in what else "units"
            phases[-1][key][power].append(
                place if key == "centres" else f"{what[0].upper()} {place}"
            )
        else:
            phases[-1]["orders"][_giver(phases[-1], words)].append(line)
    return phases


def _giver(phase, words):
    place = (words[-1] if words[0] in ("build", "remove") else words[0])[:3]
    key = "centres" if words[0] == "build" else "dislodged" if "R" in phase["phase"] else "units"
    return next(p for p, texts in phase[key].items() if any(place in text for text in texts))
