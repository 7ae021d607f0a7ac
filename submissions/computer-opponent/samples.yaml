# Each faulty sample: its bug, the section where that lives, and the sections in which it must lose points.
# One with a `base` is that sample with an edit. The others are folders.
# `blocks` marks a file that does not load, or a function that cannot do its basic job.

# Placement
ships-off-board:
  section: choose-orientation-and-location
  bug: A vertical ship can hang one square over the bottom edge.
  loses: [choose-orientation-and-location, place-ships]
  base: correct
  edit:
    - from: max_y = BOARD_SIZE - size
      to: max_y = BOARD_SIZE - size + 1
short-range:
  section: choose-orientation-and-location
  bug: Both x and y get the shorter range, so no long ship starts in the last rows or columns.
  loses: [choose-orientation-and-location, place-ships]
  base: correct
  edit:
    - from: |2
            max_x = BOARD_SIZE - 1
            max_y = BOARD_SIZE - 1
            if vertical:
                max_y = BOARD_SIZE - size
            else:
                max_x = BOARD_SIZE - size
      to: |2
            max_x = BOARD_SIZE - size
            max_y = BOARD_SIZE - size
int-orientation:
  section: choose-orientation-and-location
  bug: The orientation is 0 or 1, not a bool.
  loses: [choose-orientation-and-location]
  base: correct
  edit:
    - from: vertical = random.choice([True, False])
      to: vertical = random.randint(0, 1)
oversize-crashes:
  section: choose-orientation-and-location
  bug: A ship longer than the board crashes randint.
  loses: [choose-orientation-and-location]
  base: correct
  edit:
    - from: 'if size < 1 or size > BOARD_SIZE:'
      to: 'if size < 1:'
list-for-tuple:
  section: generate-ship-coordinates
  bug: The squares of a ship are lists.
  loses: [generate-ship-coordinates, place-ships]
  base: correct
  edit:
    - from: |2
                    ship.append((location[0], location[1] + i))
                else:
                    ship.append((location[0] + i, location[1]))
      to: |2
                    ship.append([location[0], location[1] + i])
                else:
                    ship.append([location[0] + i, location[1]])
orientation-swapped:
  section: generate-ship-coordinates
  bug: True is taken to mean horizontal.
  loses: [generate-ship-coordinates, place-ships]
  base: correct
  edit:
    - from: 'if orientation:'
      to: 'if not orientation:'
conflict-first-ship-only:
  section: is-conflict
  bug: It returns False inside the loop, after one ship.
  loses: [is-conflict, place-ships]
  base: correct
  edit:
    - from: |2
                        return True
            return False
      to: |2
                        return True
                return False
            return False
conflict-none-crashes:
  section: is-conflict
  bug: A ship of None is not checked for.
  loses: [is-conflict]
  base: correct
  edit:
    - from: |2
            if ship is None:
                return True
      to: ''
fixed-layout:
  section: place-ships
  bug: Every call gives the same legal layout.
  loses: [place-ships]
  base: correct
  edit:
    - from: |2
            for size in SHIP_SIZES:
                ship = place_ship(size)
                while is_conflict(ship, ships):
                    ship = place_ship(size)
                ships.append(ship)
      to: |2
            for row, size in enumerate(SHIP_SIZES):
                ships.append(generate_ship_coordinates((0, row), size, False))
retries-once:
  section: place-ships
  bug: After a conflict it tries once more, and keeps whatever comes.
  loses: [place-ships]
  base: correct
  edit:
    - from: 'while is_conflict(ship, ships):'
      to: 'if is_conflict(ship, ships):'
drops-conflicting-ships:
  section: place-ships
  bug: A ship that conflicts is left out.
  loses: [place-ships]
  base: correct
  edit:
    - from: |2
                while is_conflict(ship, ships):
                    ship = place_ship(size)
                ships.append(ship)
      to: |2
                if not is_conflict(ship, ships):
                    ships.append(ship)

# The easy bot
all-shots-skips-sunk:
  section: get-all-shots
  bug: Sunk squares are left out, so both bots shoot them again.
  loses: [get-all-shots, easy-computer, harder-computer]
  base: correct
  edit:
    - from: |2
                shots.append(coords)
      to: |2
                if outcome.name != "SUNK":
                    shots.append(coords)
easy-repeats-shots:
  section: easy-computer
  bug: After drawing a used square it draws once more, and keeps whatever comes.
  loses: [easy-computer, harder-computer]
  base: correct
  edit:
    - from: 'while shot in used:'
      to: 'if shot in used:'
easy-off-board:
  section: easy-computer
  bug: y can be 8.
  loses: [easy-computer, harder-computer]
  base: correct
  edit:
    - from: return (random.randint(0, BOARD_SIZE - 1), random.randint(0, BOARD_SIZE - 1))
      to: return (random.randint(0, BOARD_SIZE - 1), random.randint(0, BOARD_SIZE))
easy-not-random:
  section: easy-computer
  bug: It always takes the first free square.
  loses: [easy-computer, harder-computer]
  base: correct
  edit:
    - from: |2
        import random

        from .computer_placement import BOARD_SIZE


        def get_all_shots(previous_shots):
      to: |2
        from .computer_placement import BOARD_SIZE


        def get_all_shots(previous_shots):
    - from: |2
            return shots


        def random_square():
            return (random.randint(0, BOARD_SIZE - 1), random.randint(0, BOARD_SIZE - 1))


        def easy_computer(previous_shots):
            used = get_all_shots(previous_shots)
      to: |2
            return shots


        def easy_computer(previous_shots):
            used = get_all_shots(previous_shots)
    - from: |2
            shot = random_square()
            while shot in used:
                shot = random_square()
            return shot
      to: |2
            for y in range(BOARD_SIZE):
                for x in range(BOARD_SIZE):
                    if (x, y) not in used:
                        return (x, y)

# The harder bot's helpers
sunk-as-hit:
  section: get-hits
  bug: Everything but a MISS counts as a hit.
  loses: [get-hits, harder-computer]
negative-y-valid:
  section: is-valid-shot
  bug: A negative y counts as on the board.
  loses: [is-valid-shot, harder-computer]
  base: correct
  edit:
    - from: 'if x < 0 or x >= BOARD_SIZE or y < 0 or y >= BOARD_SIZE:'
      to: 'if x < 0 or x >= BOARD_SIZE or y >= BOARD_SIZE:'
direction-y-flipped:
  section: apply-direction
  bug: It subtracts the direction's y.
  loses: [apply-direction, harder-computer]
  base: correct
  edit:
    - from: return (coords[0] + direction[0], coords[1] + direction[1])
      to: return (coords[0] + direction[0], coords[1] - direction[1])
    - from: return apply_direction(coords, (-direction[0], -direction[1]))
      to: return (coords[0] - direction[0], coords[1] - direction[1])
opposite-flips-x-only:
  section: find-opposite-shot
  bug: Only the direction's x is negated.
  loses: [find-opposite-shot, harder-computer]
  base: correct
  edit:
    - from: return apply_direction(coords, (-direction[0], -direction[1]))
      to: return apply_direction(coords, (-direction[0], direction[1]))

# The harder bot
no-fallback:
  section: harder-computer
  bug: With no candidates it still chooses from the empty list.
  loses: [harder-computer]
  base: correct
  edit:
    - from: |2
            if len(regular) > 0:
                return random.choice(regular)
            return easy_computer(previous_shots)
      to: |2
            return random.choice(regular)
fixed-fallback:
  section: harder-computer
  bug: With no candidates it takes the first free square.
  loses: [harder-computer]
  base: correct
  edit:
    - from: |2
            return easy_computer(previous_shots)
      to: |2
            for y in range(BOARD_SIZE):
                for x in range(BOARD_SIZE):
                    if (x, y) not in used:
                        return (x, y)
ignores-lines:
  section: harder-computer
  bug: Opposite candidates get no priority.
  loses: [harder-computer]
  base: correct
  edit:
    - from: |2
            if len(opposite) > 0:
                return random.choice(opposite)
            if len(regular) > 0:
                return random.choice(regular)
      to: |2
            if len(regular) > 0:
                return random.choice(opposite + regular)
blocked-line:
  section: harder-computer
  bug: An opposite candidate is checked against the edges, but not against earlier misses.
  loses: [harder-computer]
  base: correct
  edit:
    - from: 'if is_valid_shot(behind, used):'
      to: 'if is_valid_shot(behind, hits):'
line-off-board:
  section: harder-computer
  bug: An opposite candidate is checked against earlier shots, but not against the edges.
  loses: [harder-computer]
  base: correct
  edit:
    - from: 'if is_valid_shot(behind, used):'
      to: 'if behind not in used:'
gives-up-at-dead-end:
  section: harder-computer
  bug: When both ends of a line are blocked it shoots at random.
  loses: [harder-computer]
  base: correct
  edit:
    - from: 'if len(regular) > 0:'
      to: 'if len(hits) == 1:'
latest-hit-only:
  section: harder-computer
  bug: It looks around only its latest hit.
  loses: [harder-computer]
  base: correct
  edit:
    - from: 'for shot in hits:'
      to: 'for shot in hits[-1:]:'
three-directions:
  section: harder-computer
  bug: One direction is listed twice, and another is missing.
  loses: [harder-computer]
  base: correct
  edit:
    - from: DIRECTIONS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
      to: DIRECTIONS = [(1, 0), (-1, 0), (0, 1), (0, 1)]
line-through-sunk:
  section: harder-computer
  bug: A SUNK square next to a HIT makes a line.
  loses: [harder-computer]
  base: correct
  edit:
    - from: 'if new_shot in hits:'
      to: 'if new_shot in hits or (new_shot, Outcome.SUNK) in previous_shots:'
rare-stray-shot:
  section: harder-computer
  bug: One shot in a hundred is random, whatever has been hit.
  loses: [harder-computer]
  base: correct
  edit:
    - from: |2
        def harder_computer(previous_shots):
      to: |2
        def harder_computer(previous_shots):
            if random.random() < 0.01:
                return easy_computer(previous_shots)

# Ordinary mistakes
stubs:
  section: choose-orientation-and-location
  bug: The starter files, untouched.
  blocks: true
  base: ../../cases/computer-opponent/starter
assert-false:
  section: choose-orientation-and-location
  bug: Every function is `assert False`.
  blocks: true
  base: ../../cases/computer-opponent/starter
  edit:
    - { from: "return ...", to: "assert False", every: true }
syntax-error:
  section: harder-computer
  bug: A colon is missing in harder_computer.py.
  blocks: true
  loses: [get-hits, is-valid-shot, apply-direction, find-opposite-shot, harder-computer]
  base: correct
  edit:
    - from: 'for direction in DIRECTIONS:'
      to: for direction in DIRECTIONS
absolute-import:
  section: harder-computer
  bug: harder_computer.py imports shot without the dot.
  blocks: true
  loses: [get-hits, is-valid-shot, apply-direction, find-opposite-shot, harder-computer]
  base: correct
  edit:
    - from: from .shot import Outcome
      to: from shot import Outcome
misspelt-function:
  section: harder-computer
  bug: harder_computer is spelt hard_computer.
  blocks: true
  loses: [harder-computer]
  base: correct
  edit:
    - from: 'def harder_computer(previous_shots):'
      to: 'def hard_computer(previous_shots):'
missing-file:
  section: harder-computer
  bug: harder_computer.py was not handed in.
  blocks: true
  loses: [get-hits, is-valid-shot, apply-direction, find-opposite-shot, harder-computer]
  base: correct
  without: [src/harder_computer.py]
prints-shot:
  section: harder-computer
  bug: It prints its shot instead of returning it.
  blocks: true
  loses: [harder-computer]
  base: correct
  edit:
    - from: |2
                return random.choice(opposite)
            if len(regular) > 0:
                return random.choice(regular)
            return easy_computer(previous_shots)
      to: |2
                print(random.choice(opposite))
            elif len(regular) > 0:
                print(random.choice(regular))
            else:
                print(easy_computer(previous_shots))

# Correct code with a banned feature, which zeroes the grade
list-comprehension:
  bug: get_all_shots is a list comprehension.
  loses: []
ternary:
  bug: generate_ship_coordinates uses a ternary.
  loses: []
  base: correct
  edit:
    - from: |2
        def generate_ship_coordinates(location, size, orientation):
      to: |2
        def generate_ship_coordinates(location, size, orientation):
            x, y = location
    - from: |2
                if orientation:
                    ship.append((location[0], location[1] + i))
                else:
                    ship.append((location[0] + i, location[1]))
      to: |2
                ship.append((x, y + i) if orientation else (x + i, y))
generator-expression:
  bug: get_all_shots uses a generator expression.
  loses: []
  base: correct
  edit:
    - from: |2
            shots = []
            for coords, outcome in previous_shots:
                shots.append(coords)
            return shots
      to: |2
            return list(coords for coords, outcome in previous_shots)
yield:
  bug: A helper of get_all_shots yields.
  loses: []
  base: correct
  edit:
    - from: |2
        def get_all_shots(previous_shots):
            shots = []
            for coords, outcome in previous_shots:
                shots.append(coords)
            return shots
      to: |2
        def each_square(previous_shots):
            for coords, outcome in previous_shots:
                yield coords


        def get_all_shots(previous_shots):
            return list(each_square(previous_shots))

# Correct code with a feature that is only marked for review
set-comprehension:
  bug: get_all_shots uses a set comprehension.
  loses: []
  base: correct
  edit:
    - from: |2
            shots = []
            for coords, outcome in previous_shots:
                shots.append(coords)
            return shots
      to: |2
            return list({coords for coords, outcome in previous_shots})
dict-comprehension:
  bug: get_all_shots uses a dict comprehension.
  loses: []
  base: correct
  edit:
    - from: |2
            shots = []
            for coords, outcome in previous_shots:
                shots.append(coords)
            return shots
      to: |2
            return list({coords: outcome for coords, outcome in previous_shots})
lazy-builtin:
  bug: apply_direction uses zip and map.
  loses: []
  base: correct
  edit:
    - from: return (coords[0] + direction[0], coords[1] + direction[1])
      to: return tuple(map(sum, zip(coords, direction)))
unlisted-call:
  bug: harder_computer calls random.sample.
  loses: []
  base: correct
  edit:
    - from: return random.choice(regular)
      to: return random.sample(regular, 1)[0]
