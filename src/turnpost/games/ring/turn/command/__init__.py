"""Carrying out orders: giving them to forces, firing their conditions, and doing their actions."""
