"""When. `compound` is the way in: it reads each test, and joins them by `logic`.

statements    a test with a force as its subject, whose verb is read by one of the next five
sightings     who is seen, or present
events        what forces do to one another
sites         places that are reached, attacked or taken
possessions   who has the Ring, an item, a card or prisoners
amounts       odds, strength, losses, wounds and the turn
ellipsis      a test that leaves out its "if", its subject or its verb
"""
