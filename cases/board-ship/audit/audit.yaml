# The standard that `shipshape cases audit board-ship` holds this suite to.
samples: ../../../submissions/board-ship
min-mutants: 150
min-hidden-cases: 1
max-points-outside: 3
shared-sections: [full-game]
max-cost:
  # Spacing alone
  trailing-space: 3
  trailing-space-everywhere: 3
  blank-line-after-board: 3
  wide-margin-at-size-10: 3
  axis-shifted-at-size-10: 3
  axis-one-space-right: 3
  ship-padded-to-11: 3
  sunk-without-space: 3
  no-spaces-at-all: 3
  # A wrong frame around right symbols
  axis-hard-coded: 8
  no-row-labels: 8
  no-frame: 8
  # Unfinished work
  sizes-up-to-9-only: 4
  no-has-been-used: 12
  no-attempt-move: 50
  # What is easy to miss in the handout
  second-rotate-replaces: 0.5
  rotate-0-resets: 0.5
  unplaced-ship-is-sunk: 0.5
  anchor-must-be-on-board: 0.5
  anchor-past-top-refused: 0.5
  add-ship-refused-after-print: 0.5
  miss-needs-a-ship: 0.5
  x-ship-prints-stars: 0.5
  attempt-move-prints: 0.5
# Bugs that break one of the handout's games
min-cost:
  overlap-accepted: 4
  overlap-only-at-anchor: 4
  overlap-only-with-first-ship: 4
  overlap-with-same-name: 4
  bent-ships-turn-wrongly: 4
  bent-ships-half-turn-wrongly: 4
  same-first-letter-crashes: 4
  same-name-crashes: 4
  same-letter-drawn-sunk: 4
hard-coded: [hard-coded-answers]
