"""Downfall of the Lord of the Rings and the Return of the King II, by Robert Sacks.

world_map → orders/ → rules/ → state, events → knowledge → view → the templates, picture/, bot/
"""
