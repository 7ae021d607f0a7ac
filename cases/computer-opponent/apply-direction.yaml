# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: apply-direction
cases:
  - name: moves left and right
    rule: adds
    hint: Add the two x values, and the two y values. On tuples, + joins them instead of adding.
    steps:
      - run: apply_direction((3, 5), (1, 0))
        returns: (4, 5)
      - run: apply_direction((3, 5), (-1, 0))
        returns: (2, 5)

  - name: moves up and down
    rule: adds
    hint: Add the direction's y just as it is, whichever way the board is drawn.
    steps:
      - run: apply_direction((3, 5), (0, 1))
        returns: (3, 6)
      - run: apply_direction((3, 5), (0, -1))
        returns: (3, 4)

  - name: adds any pair of deltas
    rule: adds
    hint: A direction can change both x and y, and by more than 1.
    steps:
      - run: apply_direction((1, 6), (2, -3))
        returns: (3, 3)
      - run: apply_direction((4, 2), (0, 0))
        returns: (4, 2)

  - name: the result may be off the board
    rule: adds
    hint: This function only adds. Checking the edges is the job of is_valid_shot.
    steps:
      - run: apply_direction((0, 2), (-1, 0))
        returns: (-1, 2)
      - run: apply_direction((7, 2), (1, 0))
        returns: (8, 2)
      - run: apply_direction((2, 0), (0, -1))
        returns: (2, -1)
      - run: apply_direction((2, 7), (0, 1))
        returns: (2, 8)
