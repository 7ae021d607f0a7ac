# Each faulty sample: the section that its bug belongs to, and the bug.
# `blocks: true` marks one that does not load, or has a method that cannot do its basic job.

# Printing
trailing-space:
  section: board-print
  bug: A space follows the last digit of the x axis.
trailing-space-everywhere:
  section: board-print
  bug: Every line of the board and of a ship ends in a space.
blank-line-after-board:
  section: board-print
  bug: A blank line follows the x axis.
axis-hard-coded:
  section: board-print
  bug: The x axis is always that of a board of size 10.
wide-margin-at-size-10:
  section: board-print-large
  bug: The margin is worked out from size, not from size - 1.
axis-shifted-at-size-10:
  section: board-print-large
  bug: At size 10 the x axis stands one column too far right.
large-rows-upside-down:
  section: board-print-large
  bug: From size 11 up, the contents of the rows are upside down.
sizes-up-to-9-only:
  section: board-print-large
  bug: Sizes of two digits are refused.
ship-padded-to-11:
  section: ship-print
  bug: A comma in print() adds an eleventh character before the name.

# Bounds
add-ship-no-bounds:
  section: add-ship
  bug: add_ship has no bounds assert.
add-ship-allows-size:
  section: add-ship
  bug: add_ship asserts <= size.
add-ship-open-bottom:
  section: add-ship
  bug: add_ship checks three sides, but not y >= 0.
has-been-used-no-bounds:
  section: has-been-used
  bug: has_been_used has no bounds assert.
has-been-used-allows-size:
  section: has-been-used
  bug: has_been_used asserts <= size.
has-been-used-open-top:
  section: has-been-used
  bug: has_been_used checks three sides, but not y < size.
attempt-move-no-bounds:
  section: attempt-move
  bug: attempt_move has no bounds assert.
attempt-move-allows-size:
  section: attempt-move
  bug: attempt_move asserts <= size.
attempt-move-open-left:
  section: attempt-move
  bug: attempt_move checks three sides, but not x >= 0.
add-ship-wraps-around:
  section: add-ship
  bug: add_ship lets a negative index wrap around to the far side.
has-been-used-wraps-around:
  section: has-been-used
  bug: has_been_used lets a negative index wrap around to the far side.
attempt-move-wraps-around:
  section: attempt-move
  bug: attempt_move lets a negative index wrap around to the far side.
add-ship-refuses-edges:
  section: add-ship
  bug: add_ship refuses the squares on the edge.
attempt-move-refuses-0:
  section: attempt-move
  bug: attempt_move asserts > 0.
index-error:
  section: add-ship
  bug: add_ship raises IndexError past the far edges, where AssertionError is due.
key-error:
  section: has-been-used
  bug: has_been_used raises KeyError off the board, where AssertionError is due.
shared-check-allows-size:
  section: add-ship
  bug: The one bounds check that three methods share allows <= size.
borrowed-check-missing:
  section: has-been-used
  bug: has_been_used has no bounds assert, and attempt_move relies on it.
size-0-accepted:
  section: board-init
  bug: Board(0) is accepted.

# Rotation
rotate-no-range:
  section: rotate
  bug: rotate checks neither end of its range.
rotate-allows-negative:
  section: rotate
  bug: rotate checks only the top of its range.
rotate-allows-4:
  section: rotate
  bug: rotate checks only the bottom of its range.
rotate-changes-list:
  section: rotate
  bug: rotate changes the caller's list.
rotate-wrong-way:
  section: rotate
  bug: rotate turns anticlockwise.

# Ships and shots
overlap-accepted:
  section: add-ship
  bug: Ships may overlap.
overlap-only-at-anchor:
  section: add-ship
  bug: An overlap is noticed only at the position itself.
repeat-accepted:
  section: attempt-move
  bug: A square may be shot at twice.
repeat-accepted-on-sunk-ship:
  section: attempt-move
  bug: A sunk ship may be shot at again.
letters-as-state:
  section: has-been-used
  bug: Only the letters record the shots, so a ship named X... counts as shot already.
sunk-without-space:
  section: attempt-move
  bug: The result is Sunk(Destroyer).
sinking-shot-not-used:
  section: has-been-used
  bug: has_been_used is False for the shot that sank a ship.
same-first-letter-crashes:
  section: attempt-move
  bug: Ships are looked up by their first letter, so a shot can reach the wrong one and crash.
same-name-crashes:
  section: add-ship
  bug: A second ship of the same name cannot be added.
no-ships-returns-none:
  section: attempt-move
  bug: A shot on a board with no ships returns None.
shots-need-print:
  section: attempt-move
  bug: Ships reach the grid only when it is printed, so until then every shot misses.
boards-share-state:
  section: board-init
  bug: The ships and shots are class attributes, shared by every board.
is-sunk-returns-int:
  section: is-sunk
  bug: is_sunk returns 1 and 0.
is-sunk-returns-none:
  section: is-sunk
  bug: is_sunk returns None where False is due.

# What is easy to miss in the handout: one light case each
second-rotate-replaces:
  section: rotate
  bug: A second rotate starts again from the first shape.
unplaced-ship-is-sunk:
  section: ship-init
  bug: A ship has no parts until it is added, so it prints no letters and counts as sunk.
anchor-must-be-on-board:
  section: add-ship
  bug: A position off the board is refused even when every part is on it.
attempt-move-prints:
  section: attempt-move
  bug: attempt_move prints as well as returns.

# Ordinary mistakes
misspelt-method:
  section: has-been-used
  bug: has_been_used is spelt has_been_use.
syntax-error:
  section: board-init
  bug: A colon is missing.
  blocks: true
input-at-import:
  section: board-init
  bug: main() runs at import, and calls input().
  blocks: true
returns-instead-of-printing:
  section: ship-print
  bug: Ship.print returns its line.
overlap-only-with-first-ship:
  section: add-ship
  bug: The search for an overlap returns after the first ship on the board.
overlap-with-same-name:
  section: add-ship
  bug: A ship may lie on another that has its name.
rotate-reverses-parts:
  section: rotate
  bug: Each quarter turn reverses the order of the parts.
rows-are-one-list:
  section: board-init
  bug: The grid of shots is `[row] * size`, so a shot uses its whole column.
  blocks: true
ship-rows-are-one-list:
  section: board-init
  bug: The grid of ships is `[row] * size`, so a ship takes its whole column.
  blocks: true
shape-needs-rotate:
  section: add-ship
  bug: add_ship reads an attribute that only rotate sets.
  blocks: true
ships-share-hits:
  section: ship-init
  bug: The list of hits that Ship.print reads is a class attribute, shared by every ship.
sunk-name-recased:
  section: attempt-move
  bug: The result of a sinking shot gives each word of the name a capital.
two-bugs:
  section: has-been-used
  bug: has_been_used allows y = size, and a space follows the x axis.

# Work that must not earn its way
stubs-pass:
  section: board-init
  bug: Every method is `pass`.
  blocks: true
stubs-ellipsis:
  section: board-init
  bug: Every method returns `...`.
  blocks: true
stubs-false:
  section: board-init
  bug: Every shot is a miss, and both questions get False.
  blocks: true
stubs-true:
  section: board-init
  bug: Every shot is a miss, and both questions get True.
  blocks: true
assert-false:
  section: board-init
  bug: Every method is `assert False`.
  blocks: true
assert-false-in-methods:
  section: add-ship
  bug: The constructors are `pass`, and the other methods `assert False`.
  blocks: true
hard-coded-answers:
  section: add-ship
  bug: Tables of the sizes, squares and names in the public cases stand in for the rules.
saves-arguments:
  section: attempt-move
  bug: It saves its arguments, and prints, returns and raises them later.
  blocks: true
