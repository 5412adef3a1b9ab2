"""Fighting: duels between characters, and battles and sieges between armies."""
