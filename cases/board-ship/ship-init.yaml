# yaml-language-server: $schema=../../schemas/case-file.schema.json
# A constructor shows only through other methods, so these cases spread over Ship.print, is_sunk, shots and the board.
section: ship-init
whitespace: all
ignoring: "[^.*A-Za-z]"
cases:
  # Some solutions count hits for is_sunk, and list them only for print.
  - name: a ship keeps its own name and letters
    rule: own-state
    hint: >-
      Store the whole name on self, not only its first letter. Create the record of hits in __init__ too: a
      list made in the class body is shared by every ship.
    steps:
      - board = Board(4)
      - ship = Ship("Patrol Boat", [(0, 0), (1, 0)])
      - board.add_ship(ship, (1, 1))
      - run: ship.print()
        prints-containing: Patrol Boat
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 2))
      - try: board.print()
      - board.attempt_move((1, 2))
      - run: ship.print()
        prints-containing: PP Patrol Boat

  - name: a ship keeps its shape
    rule: name-and-shape
    hint: Store the offsets themselves, not only how many there are. A ship need not be straight.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("R Zig-Zag", [(0, 0), (0, 1), (1, 1), (1, 2)]), (1, 1))
      - try: board.print()
      - either:
          - - run: board.attempt_move((1, 2))
              returns-matching: hit|sunk
            - run: board.attempt_move((2, 2))
              returns-matching: hit|sunk
            - run: board.attempt_move((2, 3))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                4 | . . . . . |
                3 | . . R . . |
                2 | . R R . . |
                1 | . R . . . |
                0 | . . . . . |

  - name: a shape may have a single part
    rule: name-and-shape
    hint: A list of one offset is a whole ship.
    steps:
      - board = Board(3)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - try: board.print()
      - either:
          - - run: board.attempt_move((1, 1))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                2 | . . . |
                1 | . R . |
                0 | . . . |

  - name: a shape may have nine parts
    rule: name-and-shape
    hint: Make room for as many parts as the shape has.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Island", [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (0, 2), (1, 2), (2, 2)]), (1, 1))
      - try: board.print()
      - either:
          - - run: board.attempt_move((1, 1))
              returns-matching: hit|sunk
            - run: board.attempt_move((3, 3))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                4 | . . . . . |
                3 | . I I I . |
                2 | . I I I . |
                1 | . I I I . |
                0 | . . . . . |

  - name: a shape need not start with (0, 0)
    rule: name-and-shape
    hint: Use the offsets as they are given. The first one is not special.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Cruiser", [(1, 0), (0, 0), (-1, 0)]), (2, 2))
      - try: board.print()
      - either:
          - - run: board.attempt_move((1, 2))
              returns-matching: hit|sunk
            - run: board.attempt_move((3, 2))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                4 | . . . . . |
                3 | . . . . . |
                2 | . C C C . |
                1 | . . . . . |
                0 | . . . . . |

  - name: each ship keeps its own hits
    rule: own-state
    hint: >-
      Create the record of hits inside __init__, on self. A list made in the class body is shared by every
      ship.
    steps:
      - board = Board(5)
      - raft = Ship("Raft", [(0, 0)])
      - board.add_ship(raft, (1, 1))
      - buoy = Ship("Buoy", [(0, 0)])
      - board.add_ship(buoy, (3, 2))
      - try: board.print()
      - board.attempt_move((1, 1))
      - run: raft.is_sunk()
        returns: True
      - run: buoy.is_sunk()
        returns: False

  - name: two ships may be built from the same list
    rule: own-state
    hint: >-
      Both ships were given the very same list. Copy it before you change it to record a position or a hit.
    steps:
      - board = Board(5)
      - shape = [(0, 0), (1, 0)]
      - first = Ship("Destroyer", shape)
      - board.add_ship(first, (2, 1))
      - second = Ship("Scout", shape)
      - board.add_ship(second, (1, 3))
      - try: board.print()
      - either:
          - - run: board.attempt_move((2, 1))
              returns-matching: hit|sunk
            - run: board.attempt_move((3, 1))
              returns-matching: hit|sunk
            - run: board.attempt_move((1, 3))
              returns-matching: hit|sunk
            - run: board.attempt_move((2, 3))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                4 | . . . . . |
                3 | . S S . . |
                2 | . . . . . |
                1 | . . D D . |
                0 | . . . . . |

  # Easy to miss in the handout, so it is light and no other case depends on it.
  - name: a ship that is on no board shows its letters and is not sunk
    rule: unplaced
    hint: Set up the parts of the ship in __init__. print and is_sunk must work before add_ship is called.
    weight: 0.5
    steps:
      - ship = Ship("Cruiser", [(0, 0), (1, 0), (2, 0)])
      - run: ship.print()
        prints-containing: CCC
      - run: ship.is_sunk()
        returns: False
