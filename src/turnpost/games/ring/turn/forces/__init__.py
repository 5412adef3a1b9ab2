"""What a side has, and how it changes: armies, nations, prisoners, items and the Ring."""
