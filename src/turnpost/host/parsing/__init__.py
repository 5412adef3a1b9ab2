"""Finding the commands in a letter, and the sides, times and addresses in a command."""
