"""Obeying orders: which one governs a force, when its conditions fire, and its deeds."""
