"""Between the mailbox and the commands: letters that must wait before they can be read."""
