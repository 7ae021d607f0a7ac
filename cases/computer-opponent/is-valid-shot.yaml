# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: is-valid-shot
cases:
  - name: a square is valid until it has been shot
    rule: unshot
    hint: Return True or False themselves. processed_shots holds plain (x, y) pairs, with no outcomes.
    steps:
      - run: is_valid_shot((3, 4), [])
        returns: True
      - run: is_valid_shot((3, 4), [(3, 4)])
        returns: False

  - name: every processed shot is checked
    rule: unshot
    hint: The square can be anywhere in processed_shots.
    steps:
      - run: is_valid_shot((1, 1), [(1, 1), (2, 5), (6, 3)])
        returns: False
      - run: is_valid_shot((2, 5), [(1, 1), (2, 5), (6, 3)])
        returns: False
      - run: is_valid_shot((6, 3), [(1, 1), (2, 5), (6, 3)])
        returns: False
      - run: is_valid_shot((4, 4), [(1, 1), (2, 5), (6, 3)])
        returns: True

  - name: a shot in the same row or column does not matter
    rule: unshot
    hint: Compare whole (x, y) pairs. (2, 5) is not (5, 2).
    steps:
      - run: is_valid_shot((2, 5), [(2, 4), (3, 5), (5, 2)])
        returns: True
      - run: is_valid_shot((2, 5), [(2, 5), (3, 5), (5, 2)])
        returns: False

  - name: x starts at 0
    rule: on-board
    hint: Column 0 is on the board, and no negative x is.
    steps:
      - run: is_valid_shot((0, 3), [])
        returns: True
      - run: is_valid_shot((-1, 3), [])
        returns: False
      - run: is_valid_shot((-5, 3), [(4, 4)])
        returns: False

  - name: x ends at 7
    rule: on-board
    hint: The board has 8 columns, so the last one is BOARD_SIZE - 1.
    steps:
      - run: is_valid_shot((7, 3), [])
        returns: True
      - run: is_valid_shot((8, 3), [])
        returns: False
      - run: is_valid_shot((12, 3), [(4, 4)])
        returns: False

  - name: y starts at 0
    rule: on-board
    hint: Row 0 is on the board, and no negative y is.
    steps:
      - run: is_valid_shot((3, 0), [])
        returns: True
      - run: is_valid_shot((3, -1), [])
        returns: False
      - run: is_valid_shot((3, -5), [(4, 4)])
        returns: False

  - name: y ends at 7
    rule: on-board
    hint: The board has 8 rows, so the last one is BOARD_SIZE - 1.
    steps:
      - run: is_valid_shot((3, 7), [])
        returns: True
      - run: is_valid_shot((3, 8), [])
        returns: False
      - run: is_valid_shot((3, 12), [(4, 4)])
        returns: False
