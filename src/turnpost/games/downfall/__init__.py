"""Downfall of the Lord of the Rings and the Return of the King II, by Robert Sacks.

realm → orders/ → rules/ → state → knowledge → report, picture/, bot/
"""
