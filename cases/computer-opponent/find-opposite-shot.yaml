# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: find-opposite-shot
cases:
  - name: the opposite of right is left
    rule: opposite
    hint: The opposite of (1, 0) is (-1, 0). Flip the signs, then let apply_direction do the rest.
    steps:
      - run: find_opposite_shot((3, 5), (1, 0))
        returns: (2, 5)
      - run: find_opposite_shot((3, 5), (-1, 0))
        returns: (4, 5)

  - name: the opposite of down is up
    rule: opposite
    hint: The opposite of (0, 1) is (0, -1).
    steps:
      - run: find_opposite_shot((3, 5), (0, 1))
        returns: (3, 4)
      - run: find_opposite_shot((3, 5), (0, -1))
        returns: (3, 6)

  - name: flips both parts of any direction
    rule: opposite
    hint: The opposite of (2, -3) is (-2, 3).
    steps:
      - run: find_opposite_shot((6, 1), (2, -3))
        returns: (4, 4)
      - run: find_opposite_shot((4, 2), (0, 0))
        returns: (4, 2)

  - name: the result may be off the board
    rule: opposite
    hint: This function only subtracts. Checking the edges is the job of is_valid_shot.
    steps:
      - run: find_opposite_shot((0, 2), (1, 0))
        returns: (-1, 2)
      - run: find_opposite_shot((7, 2), (-1, 0))
        returns: (8, 2)
      - run: find_opposite_shot((2, 0), (0, 1))
        returns: (2, -1)
      - run: find_opposite_shot((2, 7), (0, -1))
        returns: (2, 8)
