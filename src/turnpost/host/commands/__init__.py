"""A letter to the judge: who wrote it, doing or holding what it asks, and the answer."""
