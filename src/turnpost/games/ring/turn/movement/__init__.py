"""Movement: on the ground a segment at a time, and then by air."""
