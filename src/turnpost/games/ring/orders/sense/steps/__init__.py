"""What is to be done. `plans` is the way in, and lists the function that reads each kind of step.

movement           marching, scouting, fleeing and flying
routes, legs       the way that it goes
stances            pursuing, lying in ambush, attacking and holding
posts              getting to the place where one of those is to be done
company, splits    joining, leading and parting; dividing an army
items, captives    the Ring and other items; prisoners
policies           what shapes other orders: avoiding, sparing, "never"
acts, trades       cards and searches; gifts, loans and reveals
"""
