# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: get-hits
cases:
  - name: keeps the square of a HIT
    rule: hits
    hint: Compare the outcome with HIT from shot.py, not with a string or a number, and collect only the coords.
    steps:
      - run: get_hits([((2, 5), HIT)])
        returns: [(2, 5)]

  - name: gives every HIT in the history
    rule: hits
    hint: Return after the loop, not inside it.
    steps:
      - run: get_hits([((0, 0), HIT), ((1, 0), HIT), ((7, 6), HIT)])
        returns: [(0, 0), (1, 0), (7, 6)]
        order: any

  - name: leaves out misses
    rule: hits
    hint: A MISS between two hits must not end your loop.
    steps:
      - run: get_hits([((0, 3), MISS), ((4, 2), HIT), ((4, 1), MISS), ((5, 2), HIT), ((6, 2), MISS)])
        returns: [(4, 2), (5, 2)]
        order: any

  - name: leaves out sunk squares
    rule: hits
    hint: When a ship sinks, the game rewrites all of its entries to SUNK. They are no longer hits.
    steps:
      - run: get_hits([((6, 2), HIT), ((5, 2), SUNK), ((5, 3), SUNK), ((7, 2), HIT)])
        returns: [(6, 2), (7, 2)]
        order: any
      - run: get_hits([((5, 2), SUNK), ((5, 3), SUNK)])
        returns: []

  - name: gives an empty list when nothing is hit
    rule: hits
    hint: Return an empty list, not None. Build a new list on every call.
    steps:
      - run: get_hits([((3, 6), HIT)])
        returns: [(3, 6)]
      - run: get_hits([])
        returns: []
      - run: get_hits([((3, 6), MISS)])
        returns: []
