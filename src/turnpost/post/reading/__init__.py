"""Takes the judge's own words out of a letter, and says how sure each of the other lines is."""
