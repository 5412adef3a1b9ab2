"""The budget with which a bot reads its own orders."""

from turnpost.games.ring.orders.order_reader import FOR_A_LETTER
from turnpost.games.work_budget import Effort

__all__ = ["FOR_A_LETTER", "Effort"]
