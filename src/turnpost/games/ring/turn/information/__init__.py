"""What a side learns without seeing it: by searches, by rumors, and from another side."""
