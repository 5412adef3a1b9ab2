"""What a refused line may have meant. `suggestions` ranks the `guesses` made from its `cues`."""
