"""What the commas, "and" and "then" between steps say about the reach of a condition."""

from turnpost.games.ring.orders.sense.steps import plans
from turnpost.games.ring.orders.syntax.tree import Tree

_TRAVELS = ("move", "dispatch", "pursue", "ambush", "hold", "convey", "attack", "blockade", "fly")
_ON_THE_SPOT = ("attack", "ambush", "hold", "destroy")


def sentences(command: Tree) -> list[tuple[Tree | None, Tree]]:
    """Each with the joint before it. In "wear it and flee if attacked", both steps are one."""
    found: list[tuple[Tree | None, Tree]] = []
    joint = None
    for node in command.all("joint", "plan", "case", "inverted", "proviso", "otherwise"):
        weak = joint and not joint.word(";", "but", ":")
        if node.name == "joint":
            joint = node
            continue
        if joint and weak and node.name == "proviso" and found[-1][1].name == "plan":
            link = joint._replace(name="link")
            joint, before = found.pop()
            plan, *rest = node.children
            plan = plan._replace(children=(*before.children, link, *plan.children))
            node = node._replace(children=(plan, *rest))
        found.append((joint, node))
        joint = None
    return found


def governed(plan: Tree, joint: Tree | None) -> tuple[int, bool]:
    """Where the steps that a closing "if" governs begin, and whether they wait for arrival."""
    links = [joint, *plan.all("link")]  # each before its step
    kinds = [plans.action(step).name for step in plan.all("step")]
    cut = max(
        (n + 1 for n, kind in enumerate(kinds[:-1]) if kind in (*_TRAVELS, "frisk")), default=0
    )
    if not cut and links[1:] and links[-1] and len(links[-1].children) == 1 and links[-1].word(","):
        return len(kinds) - 1, False
    link = links[cut]
    if link is None:
        return cut, False
    return cut, bool(
        link.get("then", "purpose") or (link.word("and") and kinds[cut] in _ON_THE_SPOT)
    )
