# yaml-language-server: $schema=../../schemas/case-file.schema.json
# The letters and stars. Spacing is ignored, so wrong padding is not charged again.
section: ship-print
whitespace: all
cases:
  - name: every part shows the first letter of the name
    rule: letters
    hint: Repeat the first letter. Do not spell out the name, or use a letter from each word.
    steps:
      - board = Board(5)
      - ship = Ship("Patrol Boat", [(0, 0), (0, 1), (0, 2)])
      - board.add_ship(ship, (1, 1))
      - run: ship.print()
        prints: PPP       Patrol Boat

  - name: there is one letter for each part
    rule: letters
    hint: Print the first letter of the name once for each part, and then the name.
    steps:
      - board = Board(5)
      - ship = Ship("Island", [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (0, 2), (1, 2), (2, 2)])
      - board.add_ship(ship, (1, 1))
      - run: ship.print()
        prints: IIIIIIIII Island

  - name: a ship whose name starts with X shows X until it is hit
    rule: letter-x
    hint: The letter X does not mean that a part was hit. Record the hits apart from the letters.
    steps:
      - board = Board(4)
      - ship = Ship("Xebec", [(0, 0), (1, 0)])
      - board.add_ship(ship, (1, 1))
      - run: ship.print()
        prints: XX        Xebec

  - name: a hit shows * in its own place
    rule: hits
    hint: Record which part was hit, not only how many.
    steps:
      - board = Board(5)
      - ship = Ship("Cruiser", [(0, 0), (1, 0), (2, 0)])
      - board.add_ship(ship, (1, 2))
      - try: board.print()
      - board.attempt_move((3, 2))
      - run: ship.print()
        prints: CC*       Cruiser

  - name: the parts are printed in the order of the shape
    rule: hits
    hint: >-
      Follow the order of the shape list, not the order on the board. The shot hits the fourth part, at offset
      (-1, 0).
    steps:
      - board = Board(5)
      - ship = Ship("Tee", [(0, 0), (1, 0), (0, 1), (-1, 0)])
      - board.add_ship(ship, (2, 1))
      - try: board.print()
      - board.attempt_move((1, 1))
      - run: ship.print()
        prints: TTT*      Tee

  - name: each print shows the hits so far
    rule: hits
    hint: Earlier hits stay, and printing changes nothing.
    steps:
      - board = Board(7)
      - ship = Ship("Aircraft Carrier", [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)])
      - board.add_ship(ship, (1, 1))
      - try: board.print()
      - board.attempt_move((4, 1))
      - run: ship.print()
        prints: AAA*A     Aircraft Carrier
      - board.attempt_move((1, 1))
      - run: ship.print()
        prints: "*AA*A     Aircraft Carrier"

  - name: a sunk ship shows * and not X
    rule: hits
    hint: Only Board.print uses X. Ship.print always shows a hit as *.
    steps:
      - board = Board(4)
      - ship = Ship("Destroyer", [(0, 0), (0, 1)])
      - board.add_ship(ship, (1, 1))
      - try: board.print()
      - board.attempt_move((1, 1))
      - board.attempt_move((1, 2))
      - run: ship.print()
        prints: "**        Destroyer"

  - name: shots elsewhere do not show
    rule: hits
    hint: A ship shows only the hits on its own squares.
    steps:
      - board = Board(5)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - board.add_ship(ship, (1, 2))
      - board.add_ship(Ship("Scout", [(0, 0), (1, 0)]), (1, 1))
      - try: board.print()
      - board.attempt_move((1, 1))
      - board.attempt_move((3, 2))
      - run: ship.print()
        prints: DD        Destroyer

---
# The padding, after the letters and stars, so that those are first reported with their own hints.
section: ship-print
whitespace: trailing
cases:
  - name: a ship prints its letters, padding and name
    rule: padding
    hint: >-
      Print the first letter of the name once for each part, then spaces up to 10 characters in all, then the
      name.
    steps:
      - board = Board(4)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - board.add_ship(ship, (1, 1))
      - run: ship.print()
        prints: DD        Destroyer

  - name: a ship of one part is padded with nine spaces
    rule: padding
    hint: The letters and the spaces always add up to 10 characters.
    steps:
      - board = Board(3)
      - ship = Ship("Raft", [(0, 0)])
      - board.add_ship(ship, (1, 1))
      - run: ship.print()
        prints: R         Raft

  - name: a ship of nine parts is padded with one space
    rule: padding
    hint: The name starts in the same column for every ship. A comma in print() adds a space of its own.
    steps:
      - board = Board(5)
      - ship = Ship("Island", [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (0, 2), (1, 2), (2, 2)])
      - board.add_ship(ship, (1, 1))
      - run: ship.print()
        prints: IIIIIIIII Island

  - name: hits do not move the name
    rule: padding
    hint: A * takes the place of a letter, so the padding stays the same.
    steps:
      - board = Board(7)
      - ship = Ship("Aircraft Carrier", [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)])
      - board.add_ship(ship, (1, 1))
      - try: board.print()
      - board.attempt_move((3, 1))
      - run: ship.print()
        prints: AA*AA     Aircraft Carrier

---
# The one case here that follows the assignment's whitespace policy.
section: ship-print
ignoring: ' +(?=\S)'
cases:
  - name: nothing follows the name
    rule: line-ends
    hint: Print exactly one line, with no space after the name and no blank line below it.
    weight: 0.5
    steps:
      - board = Board(5)
      - ship = Ship("Cruiser", [(0, 0), (1, 0), (2, 0)])
      - board.add_ship(ship, (1, 1))
      - run: ship.print()
        prints: CCC       Cruiser
