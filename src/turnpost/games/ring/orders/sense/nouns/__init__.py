"""Who, where and what.

designation   the force that the order addresses
picks         any phrase that names forces, built from `kinds`, `pronouns` and `counts`
places        hexes, places and regions
things        items and cards
"""
