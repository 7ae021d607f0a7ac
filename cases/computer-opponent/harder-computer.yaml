# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: harder-computer
cases:
  - name: shoots at random when nothing is hit
    rule: search
    hint: With no candidates, let easy_computer choose. If that fails its own cases, mend it first.
    weight: 3
    judge: shot-position
    with:
      bot: harder
      check: coverage
      fleet: &apart
        - [(1, 1), (2, 1), (3, 1), (4, 1), (5, 1)]
        - [(6, 3), (6, 4), (6, 5), (6, 6)]
        - [(1, 3), (1, 4), (1, 5)]
        - [(2, 6), (3, 6), (4, 6)]
        - [(4, 3), (4, 4)]

  # Each position that the layouts lead to belongs to one situation, so a bug costs only the cases that it is about.
  - name: shoots next to a single hit
    rule: neighbours
    hint: >-
      A hit has four neighbours, and none of them is diagonal. Leave out those that have been shot. Start each
      call with empty lists of candidates: a global list keeps those of earlier calls.
    weight: 3
    judge: shot-states
    with:
      situation: one-hit
      layouts: &layouts # Room on every side, after a few misses.
        - shots: [(0, 0), (7, 4), (3, 2)]
          fleet: *apart
        # Along each edge and in each corner.
        - fleet: &corners
            - [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)]
            - [(7, 0), (7, 1), (7, 2), (7, 3)]
            - [(5, 7), (6, 7), (7, 7)]
            - [(0, 5), (0, 6), (0, 7)]
            - [(0, 2), (1, 2)]
        # Two ships side by side, and two that make a T.
        - fleet: &side-by-side
            - [(1, 6), (2, 6), (3, 6), (4, 6), (5, 6)]
            - [(7, 0), (7, 1), (7, 2), (7, 3)]
            - [(1, 1), (2, 1), (3, 1)]
            - [(1, 2), (2, 2), (3, 2)]
            - [(3, 4), (3, 5)]
        # Two ships end to end and two upright side by side, after one has sunk.
        - shots: [(0, 7), (1, 7), (2, 7), (3, 7), (4, 7)]
          fleet: &end-to-end
            - [(0, 7), (1, 7), (2, 7), (3, 7), (4, 7)]
            - [(1, 0), (1, 1), (1, 2), (1, 3)]
            - [(1, 4), (1, 5), (1, 6)]
            - [(5, 1), (5, 2), (5, 3)]
            - [(6, 2), (6, 3)]

  - name: stays on the board next to a hit on the edge
    rule: neighbours
    hint: Pass every candidate through is_valid_shot before you choose one.
    weight: 2
    judge: shot-states
    with: { situation: hit-on-edge, layouts: *layouts }

  - name: continues a line of hits
    rule: line
    hint: If the neighbour in some direction is a HIT too, the square on the opposite side continues the line.
    weight: 4
    judge: shot-states
    with: { situation: open-line, layouts: *layouts }

  - name: goes to the other end when a miss blocks the line
    rule: line
    hint: Look from every HIT, not only the latest, and keep only the opposite candidates that are valid.
    weight: 2
    judge: shot-states
    with: { situation: blocked-line, layouts: *layouts }

  - name: goes to the other end when the line reaches the edge
    rule: line
    hint: An opposite candidate can be off the board, so it needs is_valid_shot too.
    weight: 2
    judge: shot-states
    with: { situation: line-to-edge, layouts: *layouts }

  - name: follows lines of hits across ships that touch
    rule: line
    hint: The bot cannot tell which ship it hit. Collect the candidates from all of the hits, and only then choose.
    weight: 2
    judge: shot-states
    with: { situation: touching-ships, layouts: *layouts }

  - name: tries the sides when both ends of a line are blocked
    rule: dead-end
    hint: Such a line crosses ships that lie side by side. With no valid opposite candidate, use the regular ones.
    weight: 2
    judge: shot-states
    with: { situation: dead-end, layouts: *layouts }

  - name: leaves a sunk ship and follows the one still afloat
    rule: sunk
    hint: Only a HIT gives candidates or makes a line. A SUNK square is just one that has been shot.
    weight: 3
    judge: shot-states
    with: { situation: sunk-and-hit, layouts: *layouts }

  - name: takes a valid shot once every ship it found has sunk
    rule: search
    hint: With no HIT left, both lists of candidates are empty. easy_computer, once it passes, knows what to do.
    weight: 2
    judge: shot-states
    with: { situation: after-sinking, layouts: *layouts }

  - name: never repeats a miss when it shoots at random
    rule: search
    hint: The random shot must be an unshot square too. If easy_computer fails its own cases, mend it first.
    judge: shot-position
    with:
      bot: harder
      fleet: *apart
      shots: [(0, 0), (5, 2), (7, 7), (1, 6), (3, 4), (6, 0), (2, 3), (0, 7)]

  - name: goes back to random shots after a ship sinks
    rule: search
    hint: A sunk ship and the misses around it are no guide to where the others are.
    judge: shot-position
    with: { bot: harder, check: coverage, fleet: *apart, shots: [(2, 0), (4, 3), (5, 3), (4, 4)] }

  - name: plays whole games to the end
    rule: games
    hint: Work from previous_shots alone, and keep nothing in a global variable between calls.
    judge: whole-games
    with: { bot: harder, fleets: [*apart, *corners, *side-by-side, *end-to-end] }
