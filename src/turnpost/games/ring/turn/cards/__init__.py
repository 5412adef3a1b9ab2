"""The event cards: drawn, played, and what each does."""
