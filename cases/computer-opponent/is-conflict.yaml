# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: is-conflict
cases:
  - name: ships conflict when they share a square
    rule: shared-square
    hint: Return True or False themselves. ships is a list of ships, and each ship is a list of squares.
    steps:
      - run: is_conflict([(0, 0), (1, 0)], [[(0, 0), (0, 1)]])
        returns: True
      - run: is_conflict([(0, 0), (1, 0)], [[(4, 4), (4, 5)]])
        returns: False
      - run: is_conflict([(4, 4), (4, 5)], [[(4, 4), (4, 5)]])
        returns: True

  - name: None is always a conflict
    rule: none
    hint: Check for None first, since you cannot loop over it. It conflicts even when ships is empty.
    steps:
      - run: is_conflict(None, [[(4, 4), (4, 5)]])
        returns: True
      - run: is_conflict(None, [])
        returns: True
      - run: is_conflict([(0, 0), (1, 0)], [[(4, 4), (4, 5)]])
        returns: False

  - name: the first ship has nothing to conflict with
    rule: shared-square
    hint: When ships is empty your loop never runs, so the answer must come after it.
    steps:
      - run: is_conflict([(2, 3), (3, 3)], [])
        returns: False
      - run: is_conflict([(2, 3), (3, 3)], [[(2, 3), (2, 4)]])
        returns: True

  - name: the shared square can be anywhere in either ship
    rule: shared-square
    hint: Compare every square of one ship with every square of the other, not only their ends.
    steps:
      - run: is_conflict([(2, 3), (3, 3), (4, 3)], [[(3, 2), (3, 3), (3, 4)]])
        returns: True
      - run: is_conflict([(2, 3), (3, 3), (4, 3)], [[(4, 1), (4, 2), (4, 3)]])
        returns: True
      - run: is_conflict([(2, 3), (3, 3), (4, 3)], [[(2, 1), (2, 2), (2, 3)]])
        returns: True
      - run: is_conflict([(0, 6), (1, 6), (2, 6), (3, 6), (4, 6)], [[(4, 6), (5, 6)]])
        returns: True
      - run: is_conflict([(2, 3), (3, 3), (4, 3)], [[(6, 5), (6, 6), (6, 7)]])
        returns: False

  - name: every placed ship is checked
    rule: shared-square
    hint: You can return False only after the loop has looked at all of the ships.
    steps:
      - ships = [[(0, 0), (1, 0)], [(3, 3), (3, 4)], [(6, 7), (7, 7)]]
      - run: is_conflict([(0, 0), (0, 1)], ships)
        returns: True
      - ships = [[(0, 0), (1, 0)], [(3, 3), (3, 4)], [(6, 7), (7, 7)]]
      - run: is_conflict([(3, 3), (4, 3)], ships)
        returns: True
      - ships = [[(0, 0), (1, 0)], [(3, 3), (3, 4)], [(6, 7), (7, 7)]]
      - run: is_conflict([(6, 7), (7, 7)], ships)
        returns: True
      - ships = [[(0, 0), (1, 0)], [(3, 3), (3, 4)], [(6, 7), (7, 7)]]
      - run: is_conflict([(5, 1), (6, 1)], ships)
        returns: False

  - name: ships may touch
    rule: shared-square
    hint: Only a shared square is a conflict. Side by side or end to end is fine.
    steps:
      - run: is_conflict([(2, 2), (3, 2)], [[(2, 3), (3, 3)]])
        returns: False
      - run: is_conflict([(2, 2), (3, 2)], [[(4, 2), (5, 2)]])
        returns: False
      - run: is_conflict([(2, 2), (3, 2)], [[(2, 2), (2, 3)]])
        returns: True

  - name: squares are the same only if both x and y match
    rule: shared-square
    hint: Compare whole (x, y) pairs. Sharing a row or a column is not enough, and (1, 5) is not (5, 1).
    steps:
      - run: is_conflict([(1, 5), (1, 6)], [[(5, 1), (6, 1)]])
        returns: False
      - run: is_conflict([(1, 5), (1, 6)], [[(1, 0), (1, 1)], [(4, 5), (5, 5)]])
        returns: False
      - run: is_conflict([(1, 5), (1, 6)], [[(1, 5), (2, 5)]])
        returns: True
