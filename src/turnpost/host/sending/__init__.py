"""What becomes of the judge's letters once they are in the outbox."""
