# yaml-language-server: $schema=../../schemas/assignment.schema.json
format: 1
id: computer-opponent
title: "Battleship: a computer opponent"
files: [src/computer_placement.py, src/easy_computer.py, src/harder_computer.py]
imports:
  src/shot.py: [Outcome, HIT, MISS, SUNK]
limits:
  # A bot is called 100 times in one batch, and a forgotten print(previous_shots) should not fail it.
  output-kilobytes: 16384
tiers: [D, B, A]

policy:
  rules:
    list-comprehension: zero
    ternary: zero
    generator-expression: zero
    yield: zero
    set-comprehension: review
    dict-comprehension: review
    lazy-builtin: review
    unlisted-call: review
  # The course does not publish its list, so these two are a guess. Make them match your lectures.
  allowed-functions:
    - abs
    - bool
    - dict
    - enumerate
    - float
    - int
    - len
    - list
    - max
    - min
    - print
    - range
    - set
    - str
    - sum
    - tuple
    - random.choice
    - random.randint
    - random.random
    - random.randrange
    - random.shuffle
  allowed-methods: [add, append, copy, extend, index, insert, items, keys, pop, remove, values]

sections:
  - id: choose-orientation-and-location
    title: choose_orientation_and_location
    points: 10
    tier: D
    file: src/computer_placement.py
    handout: part 1, task 1
    covers: [choose_orientation_and_location]
    rules:
      - { id: form, title: "returns a bool and an (x, y) tuple", points: 1 }
      - { id: on-board, title: keeps the whole ship on the board, points: 3 }
      - { id: no-fit, title: gives None for a size that cannot fit, points: 2 }
      - { id: random, title: can choose every place where the ship fits, points: 4 }
  - id: generate-ship-coordinates
    title: generate_ship_coordinates
    points: 7
    tier: D
    file: src/computer_placement.py
    handout: part 1, task 2
    covers: [generate_ship_coordinates]
    rules:
      - { id: squares, title: lists the squares of a ship in order, points: 7 }
  - id: is-conflict
    title: is_conflict
    points: 7
    tier: D
    file: src/computer_placement.py
    handout: part 1, task 3
    covers: [is_conflict]
    rules:
      - { id: shared-square, title: is True only when ships share a square, points: 6 }
      - { id: none, title: counts None as a conflict, points: 1 }
  - id: place-ships
    title: place_ships
    points: 12
    tier: D
    file: src/computer_placement.py
    handout: part 1, task 4
    covers: [place_ships]
    rules:
      - { id: fleet, title: returns one straight ship for each size, points: 4 }
      - { id: on-board, title: keeps every ship on the board, points: 1 }
      - { id: overlap, title: lets no two ships overlap, points: 3 }
      - { id: random, title: gives a random layout, points: 4 }
  - id: get-all-shots
    title: get_all_shots
    points: 4
    tier: D
    file: src/easy_computer.py
    handout: part 2, task 5
    covers: [get_all_shots]
    rules:
      - { id: squares, title: lists the square of every shot, points: 4 }
  - id: easy-computer
    title: easy_computer
    points: 10
    tier: D
    file: src/easy_computer.py
    handout: part 2, task 6
    covers: [easy_computer]
    rules:
      - { id: random, title: can choose every unshot square, points: 3 }
      - { id: valid, title: shoots only at an unshot square on the board, points: 7 }
  - id: get-hits
    title: get_hits
    points: 5
    tier: B
    file: src/harder_computer.py
    handout: part 3, task 8
    covers: [get_hits]
    rules:
      - { id: hits, title: "lists the squares of the hits, and no others", points: 5 }
  - id: is-valid-shot
    title: is_valid_shot
    points: 7
    tier: B
    file: src/harder_computer.py
    handout: part 3, task 9
    covers: [is_valid_shot]
    rules:
      - { id: unshot, title: refuses a square that has been shot, points: 3 }
      - { id: on-board, title: refuses a square off the board, points: 4 }
  - id: apply-direction
    title: apply_direction
    points: 4
    tier: B
    file: src/harder_computer.py
    handout: part 3, task 10
    covers: [apply_direction]
    rules:
      - { id: adds, title: adds the direction to the square, points: 4 }
  - id: find-opposite-shot
    title: find_opposite_shot
    points: 4
    tier: B
    file: src/harder_computer.py
    handout: part 3, task 10
    covers: [find_opposite_shot]
    rules:
      - { id: opposite, title: gives the square on the other side, points: 4 }
  - id: harder-computer
    title: harder_computer
    points: 30
    tier: A
    file: src/harder_computer.py
    handout: part 4, task 11
    covers: [harder_computer]
    rules:
      - { id: search, title: shoots at random when no ship is afloat and hit, points: 7 }
      - { id: neighbours, title: shoots next to a hit, points: 5 }
      - { id: line, title: follows a line of hits, points: 10 }
      - { id: dead-end, title: tries the sides of a line that is blocked, points: 2 }
      - { id: sunk, title: leaves a sunk ship alone, points: 3 }
      - { id: games, title: plays a game to the end, points: 3 }
