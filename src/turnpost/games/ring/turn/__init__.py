"""Resolving a turn. `sequence` is the order of its phases, and `world` what they all work on."""
