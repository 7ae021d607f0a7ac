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
  - id: generate-ship-coordinates
    title: generate_ship_coordinates
    points: 7
    tier: D
    file: src/computer_placement.py
    handout: part 1, task 2
    covers: [generate_ship_coordinates]
  - id: is-conflict
    title: is_conflict
    points: 7
    tier: D
    file: src/computer_placement.py
    handout: part 1, task 3
    covers: [is_conflict]
  - id: place-ships
    title: place_ships
    points: 12
    tier: D
    file: src/computer_placement.py
    handout: part 1, task 4
    covers: [place_ships]
  - id: get-all-shots
    title: get_all_shots
    points: 4
    tier: D
    file: src/easy_computer.py
    handout: part 2, task 5
    covers: [get_all_shots]
  - id: easy-computer
    title: easy_computer
    points: 10
    tier: D
    file: src/easy_computer.py
    handout: part 2, task 6
    covers: [easy_computer]
  - id: get-hits
    title: get_hits
    points: 5
    tier: B
    file: src/harder_computer.py
    handout: part 3, task 8
    covers: [get_hits]
  - id: is-valid-shot
    title: is_valid_shot
    points: 7
    tier: B
    file: src/harder_computer.py
    handout: part 3, task 9
    covers: [is_valid_shot]
  - id: apply-direction
    title: apply_direction
    points: 4
    tier: B
    file: src/harder_computer.py
    handout: part 3, task 10
    covers: [apply_direction]
  - id: find-opposite-shot
    title: find_opposite_shot
    points: 4
    tier: B
    file: src/harder_computer.py
    handout: part 3, task 10
    covers: [find_opposite_shot]
  - id: harder-computer
    title: harder_computer
    points: 30
    tier: A
    file: src/harder_computer.py
    handout: part 4, task 11
    covers: [harder_computer]
