"""Backpropagation, in plain scalar Python. Read it in this order:

formula       a formula is data: a small tree over named quantities
operators     each operation beside its local derivative
graph         the quantities in order: formulas first, values second
sweep         the chain rule, from the last line back to the first
optimizers    from a gradient to a change

`activations` and `losses` are a network's usual formulas, and `arrays` spells matrices out as scalars.
"""

from bptutor.engine import operators as operators  # fills the table that every formula is evaluated by
