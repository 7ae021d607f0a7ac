# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: easy-computer
cases:
  - name: every square can come up on the first turn
    rule: random
    hint: x and y are two separate draws, and each runs from 0 to BOARD_SIZE - 1.
    weight: 2
    judge: shot-position
    with:
      bot: easy
      check: coverage
      fleet: &fleet
        - [(1, 1), (2, 1), (3, 1), (4, 1), (5, 1)]
        - [(7, 3), (7, 4), (7, 5), (7, 6)]
        - [(0, 4), (0, 5), (0, 6)]
        - [(3, 4), (3, 5), (3, 6)]
        - [(5, 7), (6, 7)]

  - name: every unshot square can come up later in the game
    rule: random
    hint: The easy bot ignores outcomes. A square next to a hit is no more special than any other.
    judge: shot-position
    with:
      bot: easy
      check: coverage
      fleet: *fleet
      shots: [(2, 6), (5, 7), (0, 2), (3, 1), (6, 7), (4, 3)]

  - name: stays on the board and never repeats a miss
    rule: valid
    hint: Look for the square in get_all_shots(previous_shots). previous_shots itself holds (coords, outcome) pairs.
    weight: 2
    judge: shot-position
    with:
      bot: easy
      fleet: *fleet
      shots: [(0, 0), (5, 2), (7, 7), (1, 6), (4, 4), (6, 0), (2, 3), (0, 7)]
      draws: 400

  - name: never repeats a hit or a sunk square
    rule: valid
    hint: A square has been shot whatever its outcome was.
    weight: 2
    judge: shot-position
    with:
      bot: easy
      fleet: *fleet
      shots: [(0, 0), (3, 4), (5, 7), (7, 4), (6, 7), (2, 1), (0, 5), (4, 1)]

  - name: finds a free square on a crowded board
    rule: valid
    hint: A second draw can be taken too. Keep drawing in a loop, or choose from a list of the free squares.
    judge: shot-position
    with:
      bot: easy
      fleet: *fleet
      unshot: [(7, 6), (2, 0)]
      draws: 100

  - name: finds the last free square
    rule: valid
    hint: Do not give up after a fixed number of tries. With one square left, it can take hundreds.
    judge: shot-position
    with: { bot: easy, fleet: *fleet, unshot: [(0, 5)], draws: 3 }

  - name: plays whole games to the end
    rule: valid
    hint: Work from previous_shots alone, and keep nothing in a global variable between calls.
    judge: whole-games
    with:
      bot: easy
      fleets:
        - *fleet
        - - [(0, 0), (0, 1), (0, 2), (0, 3), (0, 4)]
          - [(4, 7), (5, 7), (6, 7), (7, 7)]
          - [(5, 0), (6, 0), (7, 0)]
          - [(2, 3), (3, 3), (4, 3)]
          - [(0, 7), (1, 7)]
