# The standard that `shipshape cases audit board-ship` holds this suite to.
samples: ../../../submissions/board-ship
min-mutants: 150
min-hidden-cases: 1
max-points-outside: 3
shared-sections: [full-game]
max-cost:
  trailing-space: 3
  trailing-space-everywhere: 3
  blank-line-after-board: 3
  sizes-up-to-9-only: 4
hard-coded: [hard-coded-answers]
