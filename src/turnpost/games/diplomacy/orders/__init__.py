"""From a letter to a sheet: `letter` finds its orders, and `amending` enters the legal ones."""
