"""Resolving a turn. `sequence` is the order of its phases, and `in_progress` what they work on."""
