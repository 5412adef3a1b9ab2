"""How each kind of ground is drawn, on the map and in its legend."""

from turnpost.games.drawing import line

WASHES = {
    "hills": "#e8d6a8",
    "pass": "#e8d6a8",
    "mountain": "#d3c3a3",
    "forest": "#c5d3a0",
    "marsh": "#c6dbcb",
}
ASH = "#dfd2c2"
SEA = "#b3cfd6"
SHALLOWS = "#cbe0df"
SHORE = "#4d6f78"
WAVE = "#7fa6b3"
RIVER = "#6ba3c4"
GRID = "#b3a17c"
NUMBER = "#66543c"
CLOSED = "#66543c"  # behind the number of a mountain
_RIDGE = "#54432f"


def river(path: str, width: float) -> str:
    return line(path, RIVER, width)


def road(path: str) -> str:
    return line(path, "#96622d", 1.5, 'stroke-dasharray="5 3.5"')


def border(path: str) -> str:
    return line(path, "#a8766a", 1.5, 'stroke-dasharray="0.1 3.6"')


def ford(x: int, y: int) -> str:
    return line(f"M{x - 5} {y - 1}q5 3 10 0M{x - 5} {y + 9}q5 -3 10 0", _RIDGE, 1.2)


def wave(x: int, y: int) -> str:
    return f"M{x - 9} {y}q3 1 4.5 -2q1.5 3 4.5 2q3 1 4.5 -2q1.5 3 4.5 2"


def feature(terrain: str, x: int, y: int, luck: int = 0, dark: bool = False) -> str:
    """What stands in a hex, below its number. `luck` makes each a little different."""
    sway = luck % 3 - 1
    if terrain == "mountain":
        side = 1 if luck // 3 % 2 else -1
        back = _peak(x + 7 * side, y + 4, 10, 15 + luck // 7 % 5, dark)
        return back + _peak(x - 3 * side + sway, y + 13, 14, 21 + luck // 11 % 6, dark)
    if terrain == "forest":
        return _tree(x - 7, y + 6 + sway) + _tree(x + 7, y + 6 - sway) + _tree(x + sway, y + 11)
    if terrain == "hills":
        return line(f"M{x - 12} {y + 7}q6 -13 13 -1M{x - 2} {y + 11}q7 -13 13 -1", "#94763f", 1.1)
    if terrain == "marsh":
        tuft = "h10m-5 0v-5m-1.5 5l-2 -4m5 4l2 -4"
        return line(f"M{x - 11} {y + 4}{tuft}M{x + sway} {y + 10}{tuft}", "#55786c", 0.8)
    if terrain == "pass":
        return line(f"M{x - 9} {y - 2}q9 7 18 0M{x - 9} {y + 11}q9 -7 18 0", _RIDGE, 1.5)
    return ""


def _peak(x: int, y: int, half: int, height: int, dark: bool) -> str:
    lit, shade = ("#a2948b", "#564a47") if dark else ("#f6efdc", "#a08c6c")
    slopes = (
        f"M{x - half} {y}l{half * 0.55:g} {-height * 0.45:g}L{x} {y - height}"
        f"l{half * 0.5:g} {height * 0.55:g}L{x + half} {y}"
    )
    shadow = (
        f"M{x} {y - height}l{half * 0.5:g} {height * 0.55:g}L{x + half} {y}H{x + 2}l-3 -6 2 -4z"
    )
    return (
        f'<path d="{slopes}" fill="{lit}"/><path d="{shadow}" fill="{shade}"/>'
        f'<path d="{slopes}" fill="none" stroke="{_RIDGE}" stroke-linejoin="round"/>'
    )


def _tree(x: int, y: int) -> str:
    return (
        f'<path d="M{x} {y + 3}v-3c-6 0 -4 -5 -3 -5c0 -5 6 -5 6 0c1 0 3 5 -3 5" '
        'fill="#8fae72" stroke="#4c6638" stroke-width=".7"/>'
    )
