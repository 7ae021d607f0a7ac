# yaml-language-server: $schema=../../schemas/case-file.schema.json
# The first shot is forced. Under each shot stand all those that the handout allows next.
section: harder-computer
cases:
  - name: sinks a ship from a hit in its middle
    rule: games
    hint: Try the neighbours until a second one is a HIT, then keep to that line.
    judge: shot-tree
    with:
      fleet:
        - [(5, 1), (6, 1), (7, 1)]
        - [(1, 5), (1, 6)]
      tree:
        (6, 1): # hit
          (6, 0): # miss
            (5, 1): # hit
              (4, 1): # miss
                (7, 1): # sunk
              (7, 1): # sunk
            (7, 1): # hit
              (5, 1): # sunk
            (6, 2): # miss
              (5, 1): # hit
                (4, 1): # miss
                  (7, 1): # sunk
                (7, 1): # sunk
              (7, 1): # hit
                (5, 1): # sunk
          (5, 1): # hit
            (4, 1): # miss
              (7, 1): # sunk
            (7, 1): # sunk
          (7, 1): # hit
            (5, 1): # sunk
          (6, 2): # miss
            (6, 0): # miss
              (5, 1): # hit
                (4, 1): # miss
                  (7, 1): # sunk
                (7, 1): # sunk
              (7, 1): # hit
                (5, 1): # sunk
            (5, 1): # hit
              (4, 1): # miss
                (7, 1): # sunk
              (7, 1): # sunk
            (7, 1): # hit
              (5, 1): # sunk

  - name: sinks two touching ships from a hit in the corner
    rule: games
    hint: When one ship sinks, a HIT that is left belongs to the other.
    judge: shot-tree
    with:
      fleet:
        - [(0, 6), (0, 7)]
        - [(1, 7), (2, 7), (3, 7)]
        - [(4, 2), (5, 2)]
      tree:
        (0, 7): # hit
          (0, 6): # sunk
          (1, 7): # hit
            (2, 7): # hit
              (3, 7): # sunk
                (0, 6): # sunk
