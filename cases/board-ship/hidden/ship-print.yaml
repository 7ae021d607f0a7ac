# yaml-language-server: $schema=../../../schemas/case-file.schema.json
# The behaviours of the public cases, on other data.
section: ship-print
hidden: true
cases:
  - name: the padding of a ship of seven parts
    rule: padding
    whitespace: trailing
    steps:
      - board = Board(9)
      - ship = Ship("Nautilus", [(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (0, 6)])
      - board.add_ship(ship, (3, 1))
      - run: ship.print()
        prints: NNNNNNN   Nautilus

  - name: hits on a bent ship
    rule: hits
    whitespace: all
    steps:
      - board = Board(5)
      - ship = Ship("Frigate", [(0, 0), (0, -1), (1, 0), (-1, -1)])
      - board.add_ship(ship, (2, 3))
      - try: board.print()
      - board.attempt_move((2, 2))
      - board.attempt_move((1, 2))
      - run: ship.print()
        prints: F*F*      Frigate

  - name: one ship sunk and one hit
    rule: hits
    whitespace: all
    steps:
      - board = Board(6)
      - junk = Ship("Junk", [(0, 0), (1, 0)])
      - board.add_ship(junk, (2, 1))
      - galleon = Ship("Galleon", [(0, 0), (0, 1), (0, 2)])
      - board.add_ship(galleon, (3, 2))
      - try: board.print()
      - board.attempt_move((3, 1))
      - board.attempt_move((3, 2))
      - board.attempt_move((2, 1))
      - run: junk.print()
        prints: "**        Junk"
      - run: galleon.print()
        prints: "*GG       Galleon"
