# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: get-all-shots
cases:
  - name: keeps the square and drops the outcome
    rule: squares
    hint: Each entry is a pair, (coords, outcome). Collect only the coords, as a list of tuples.
    steps:
      - run: get_all_shots([((2, 5), MISS)])
        returns: [(2, 5)]

  - name: gives every shot in the history
    rule: squares
    hint: Return after the loop, not inside it.
    steps:
      - run: get_all_shots([((0, 0), MISS), ((7, 3), MISS), ((4, 7), MISS), ((3, 7), MISS)])
        returns: [(0, 0), (7, 3), (4, 7), (3, 7)]
        order: any

  - name: includes hits, misses and sunk squares alike
    rule: squares
    hint: A square has been shot whatever its outcome was.
    steps:
      - run: get_all_shots([((1, 1), SUNK), ((6, 0), MISS), ((1, 2), SUNK), ((4, 5), HIT)])
        returns: [(1, 1), (6, 0), (1, 2), (4, 5)]
        order: any

  - name: an empty history gives an empty list
    rule: squares
    hint: On the first turn previous_shots is empty. Build a new list on every call.
    steps:
      - run: get_all_shots([((3, 6), MISS)])
        returns: [(3, 6)]
      - run: get_all_shots([])
        returns: []
