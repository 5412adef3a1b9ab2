"""Diplomacy and its variants.

board → orders/ → judging/ → state → report, illustration (by picture/), bot/
"""
