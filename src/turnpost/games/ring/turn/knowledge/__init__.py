"""What a side can see now, and what that makes of its orders' conditions."""
