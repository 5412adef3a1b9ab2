"""Diplomacy and its variants.

board → orders/ → judging/ → state → report → view → the templates, report_map (by picture/), bot/
"""
