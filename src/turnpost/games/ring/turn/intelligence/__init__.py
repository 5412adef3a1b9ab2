"""What each side comes to know: by its own eyes, by searches, by rumor and under seal."""
