# Each faulty sample, with the section where its bug lives. Most are `correct` with one change.
# `blocks` marks a file that does not load, or a function that cannot do its basic job.

# Placement
ships-off-board:
  section: choose-orientation-and-location
  bug: A vertical ship can hang one square over the bottom edge.
short-range:
  section: choose-orientation-and-location
  bug: Both x and y get the shorter range, so no long ship starts in the last rows or columns.
int-orientation:
  section: choose-orientation-and-location
  bug: The orientation is 0 or 1, not a bool.
oversize-crashes:
  section: choose-orientation-and-location
  bug: A ship longer than the board crashes randint.
list-for-tuple:
  section: generate-ship-coordinates
  bug: The squares of a ship are lists.
orientation-swapped:
  section: generate-ship-coordinates
  bug: True is taken to mean horizontal.
conflict-first-ship-only:
  section: is-conflict
  bug: It returns False inside the loop, after one ship.
conflict-none-crashes:
  section: is-conflict
  bug: A ship of None is not checked for.
fixed-layout:
  section: place-ships
  bug: Every call gives the same legal layout.
retries-once:
  section: place-ships
  bug: After a conflict it tries once more, and keeps whatever comes.
drops-conflicting-ships:
  section: place-ships
  bug: A ship that conflicts is left out.

# The easy bot
all-shots-skips-sunk:
  section: get-all-shots
  bug: Sunk squares are left out, so both bots shoot them again.
easy-repeats-shots:
  section: easy-computer
  bug: After drawing a used square it draws once more, and keeps whatever comes.
easy-off-board:
  section: easy-computer
  bug: y can be 8.
easy-not-random:
  section: easy-computer
  bug: It always takes the first free square.

# The harder bot's helpers
sunk-as-hit:
  section: get-hits
  bug: Everything but a MISS counts as a hit.
negative-y-valid:
  section: is-valid-shot
  bug: A negative y counts as on the board.
direction-y-flipped:
  section: apply-direction
  bug: It subtracts the direction's y.
opposite-flips-x-only:
  section: find-opposite-shot
  bug: Only the direction's x is negated.

# The harder bot
no-fallback:
  section: harder-computer
  bug: With no candidates it still chooses from the empty list.
fixed-fallback:
  section: harder-computer
  bug: With no candidates it takes the first free square.
ignores-lines:
  section: harder-computer
  bug: Opposite candidates get no priority.
blocked-line:
  section: harder-computer
  bug: An opposite candidate is checked against the edges, but not against earlier misses.
line-off-board:
  section: harder-computer
  bug: An opposite candidate is checked against earlier shots, but not against the edges.
gives-up-at-dead-end:
  section: harder-computer
  bug: When both ends of a line are blocked it shoots at random.
latest-hit-only:
  section: harder-computer
  bug: It looks around only its latest hit.
three-directions:
  section: harder-computer
  bug: One direction is listed twice, and another is missing.
line-through-sunk:
  section: harder-computer
  bug: A SUNK square next to a HIT makes a line.
rare-stray-shot:
  section: harder-computer
  bug: One shot in a hundred is random, whatever has been hit.

# Ordinary mistakes
stubs:
  section: choose-orientation-and-location
  bug: The starter files, untouched.
  blocks: true
assert-false:
  section: choose-orientation-and-location
  bug: Every function is `assert False`.
  blocks: true
syntax-error:
  section: harder-computer
  bug: A colon is missing in harder_computer.py.
  blocks: true
absolute-import:
  section: harder-computer
  bug: harder_computer.py imports shot without the dot.
  blocks: true
misspelt-function:
  section: harder-computer
  bug: harder_computer is spelt hard_computer.
  blocks: true
missing-file:
  section: harder-computer
  bug: harder_computer.py was not handed in.
  blocks: true
prints-shot:
  section: harder-computer
  bug: It prints its shot instead of returning it.
  blocks: true

# Correct code with a banned feature, which zeroes the grade
list-comprehension:
  bug: get_all_shots is a list comprehension.
ternary:
  bug: generate_ship_coordinates uses a ternary.
generator-expression:
  bug: get_all_shots uses a generator expression.
yield:
  bug: A helper of get_all_shots yields.

# Correct code with a feature that is only marked for review
set-comprehension:
  bug: get_all_shots uses a set comprehension.
dict-comprehension:
  bug: get_all_shots uses a dict comprehension.
lazy-builtin:
  bug: apply_direction uses zip and map.
unlisted-call:
  bug: harder_computer calls random.sample.
