"""Between the mailbox and the commands: fetching letters, and choosing the next to read."""
