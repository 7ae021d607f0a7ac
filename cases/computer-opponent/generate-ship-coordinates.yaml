# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: generate-ship-coordinates
cases:
  - name: a horizontal ship grows in x
    rule: squares
    hint: False means horizontal. The list starts with location itself, and y stays the same.
    weight: 2
    steps:
      - run: generate_ship_coordinates((1, 4), 3, False)
        returns: [(1, 4), (2, 4), (3, 4)]
      - run: generate_ship_coordinates((0, 0), 2, False)
        returns: [(0, 0), (1, 0)]
      - run: generate_ship_coordinates((2, 1), 5, False)
        returns: [(2, 1), (3, 1), (4, 1), (5, 1), (6, 1)]

  - name: a vertical ship grows in y
    rule: squares
    hint: True means vertical. The list starts with location itself, and y goes up by 1 each time.
    weight: 2
    steps:
      - run: generate_ship_coordinates((1, 4), 3, True)
        returns: [(1, 4), (1, 5), (1, 6)]
      - run: generate_ship_coordinates((0, 0), 2, True)
        returns: [(0, 0), (0, 1)]
      - run: generate_ship_coordinates((5, 2), 4, True)
        returns: [(5, 2), (5, 3), (5, 4), (5, 5)]

  - name: a ship can end on the last row or column
    rule: squares
    hint: You may assume that the ship fits, so there is no need to check the edges here.
    steps:
      - run: generate_ship_coordinates((6, 7), 2, False)
        returns: [(6, 7), (7, 7)]
      - run: generate_ship_coordinates((7, 5), 3, True)
        returns: [(7, 5), (7, 6), (7, 7)]

  - name: a ship of size 1 is a list of one square
    rule: squares
    hint: The result is a list even when it holds only location.
    steps:
      - run: generate_ship_coordinates((2, 6), 1, False)
        returns: [(2, 6)]
      - run: generate_ship_coordinates((7, 0), 1, True)
        returns: [(7, 0)]

  - name: a ship of size 8 spans the board
    rule: squares
    hint: The list has exactly size squares, whatever the size.
    steps:
      - run: generate_ship_coordinates((0, 3), 8, False)
        returns: [(0, 3), (1, 3), (2, 3), (3, 3), (4, 3), (5, 3), (6, 3), (7, 3)]
      - run: generate_ship_coordinates((6, 0), 8, True)
        returns: [(6, 0), (6, 1), (6, 2), (6, 3), (6, 4), (6, 5), (6, 6), (6, 7)]
