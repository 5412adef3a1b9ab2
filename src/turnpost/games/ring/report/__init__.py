"""Making a view: what a seat may know of the state, and the words for it."""
