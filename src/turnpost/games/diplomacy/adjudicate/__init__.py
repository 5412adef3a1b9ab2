"""`turnpost adjudicate`: a position and its orders in, and the result out, each a line of JSON."""
