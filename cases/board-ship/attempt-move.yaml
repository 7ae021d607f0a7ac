# yaml-language-server: $schema=../../schemas/case-file.schema.json
# The exact wording of the three results is tested here, and nowhere else.
section: attempt-move
cases:
  - name: a shot in the water returns "Miss"
    rule: wording
    hint: Return the string, with a capital M. Do not print it.
    weight: 2
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (2, 3))
      - try: board.print()
      - run: board.attempt_move((1, 1))
        returns: Miss
      - run: board.attempt_move((2, 3))
        returns-matching: hit|sunk

  - name: a shot at a ship returns "Hit"
    rule: wording
    hint: >-
      While the ship is still afloat, the result does not name it. If it sinks too soon, check is_sunk, and
      that you call it with brackets: ship.is_sunk without them always counts as true.
    weight: 2
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 2))
      - try: board.print()
      - run: board.attempt_move((1, 2))
        returns: Hit

  - name: the last hit returns "Sunk" and the name
    rule: wording
    hint: >-
      Record the hit first, and then ask whether the ship is sunk. There is one space before the bracket.
    weight: 2
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 2))
      - try: board.print()
      - board.attempt_move((1, 2))
      - run: board.attempt_move((2, 2))
        returns: Sunk (Destroyer)

  - name: '"Sunk" gives the whole name'
    rule: wording
    hint: Use the name just as it was given to Ship, with its spaces and capitals.
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Patrol of the Coast", [(0, 0), (0, 1)]), (2, 1))
      - try: board.print()
      - board.attempt_move((2, 2))
      - run: board.attempt_move((2, 1))
        returns: Sunk (Patrol of the Coast)

---
# Which result is due. Any wording with the right word in it will do, so a slip in spelling is not charged again.
section: attempt-move
cases:
  - name: a ship of one part sinks at once
    rule: result
    hint: The first hit on a ship can also be its last.
    steps:
      - board = Board(1)
      - board.add_ship(Ship("Raft", [(0, 0)]), (0, 0))
      - try: board.print()
      - run: board.attempt_move((0, 0))
        returns-matching: sunk

  - name: the parts may be hit in any order
    rule: result
    hint: A ship sinks when all its parts are hit, not when the last part in its shape is.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Cruiser", [(0, 0), (1, 0), (2, 0)]), (1, 1))
      - try: board.print()
      - run: board.attempt_move((3, 1))
        returns-matching: hit
      - run: board.attempt_move((1, 1))
        returns-matching: hit
      - run: board.attempt_move((2, 1))
        returns-matching: sunk

  - name: a ship of nine parts takes nine hits
    rule: result
    hint: The number of hits that a ship can take is the length of its shape.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Island", [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (0, 2), (1, 2), (2, 2)]), (1, 1))
      - try: board.print()
      - board.attempt_move((1, 1))
      - board.attempt_move((2, 1))
      - board.attempt_move((3, 1))
      - board.attempt_move((1, 2))
      - board.attempt_move((2, 2))
      - board.attempt_move((3, 2))
      - board.attempt_move((1, 3))
      - run: board.attempt_move((2, 3))
        returns-matching: hit
      - run: board.attempt_move((3, 3))
        returns-matching: sunk

  - name: a position is (x, y), in that order
    rule: result
    hint: Read the position the same way in add_ship and in attempt_move.
    steps:
      - board = Board(6)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (3, 1))
      - try: board.print()
      - run: board.attempt_move((1, 3))
        returns-matching: miss
      - run: board.attempt_move((3, 1))
        returns-matching: hit

  - name: misses do not damage a ship
    rule: result
    hint: Only a shot on one of its own squares counts against a ship.
    steps:
      - board = Board(6)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (2, 2))
      - try: board.print()
      - run: board.attempt_move((1, 2))
        returns-matching: miss
      - run: board.attempt_move((4, 2))
        returns-matching: miss
      - run: board.attempt_move((2, 2))
        returns-matching: hit
      - run: board.attempt_move((2, 1))
        returns-matching: miss
      - run: board.attempt_move((3, 2))
        returns-matching: sunk

  - name: each hit counts against the ship on that square
    rule: result
    hint: Look through all the ships before you decide on "Miss", and name the one that sank.
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 1))
      - board.add_ship(Ship("Scout", [(0, 0), (1, 0)]), (1, 2))
      - try: board.print()
      - run: board.attempt_move((1, 1))
        returns-matching: hit
      - run: board.attempt_move((1, 2))
        returns-matching: hit
      - run: board.attempt_move((2, 2))
        returns-matching: Scout
      - run: board.attempt_move((2, 1))
        returns-matching: Destroyer

  - name: play goes on after a ship sinks
    rule: result
    hint: Return "Sunk" only for the shot that sinks a ship, not for the shots after it.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (2, 3))
      - try: board.print()
      - board.attempt_move((1, 1))
      - run: board.attempt_move((2, 1))
        returns-matching: miss
      - run: board.attempt_move((2, 3))
        returns-matching: hit

  - name: two ships with the same first letter are told apart
    rule: same-letter
    hint: The letter on a square does not say which ship is there. Keep the Ship object for each square.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Submarine", [(0, 0), (1, 0), (2, 0)]), (1, 1))
      - board.add_ship(Ship("Scout", [(0, 0), (1, 0)]), (1, 3))
      - try: board.print()
      - run: board.attempt_move((2, 1))
        returns-matching: hit
      - run: board.attempt_move((1, 3))
        returns-matching: hit
      - run: board.attempt_move((3, 1))
        returns-matching: hit
      - run: board.attempt_move((1, 1))
        returns-matching: Submarine
      - run: board.attempt_move((2, 3))
        returns-matching: Scout

  - name: two ships with the same name sink separately
    rule: same-letter
    hint: A name does not say which ship was hit. Keep the Ship object for each square.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 1))
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 3))
      - try: board.print()
      - run: board.attempt_move((1, 1))
        returns-matching: hit
      - run: board.attempt_move((2, 3))
        returns-matching: hit
      - run: board.attempt_move((2, 1))
        returns-matching: sunk
      - run: board.attempt_move((1, 3))
        returns-matching: sunk

  - name: a ship whose name starts with X can be hit
    rule: letter-x
    hint: The letters on the board cannot tell this ship from a sunk one. Record the shots separately.
    weight: 0.5
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Xebec", [(0, 0), (1, 0)]), (1, 1))
      - try: board.print()
      - run: board.attempt_move((1, 1))
        returns-matching: hit

  - name: ships in the corners can be hit
    rule: result
    hint: "Squares on the edge are on the board: x and y may be 0, and may be size - 1."
    weight: 0.5
    steps:
      - board = Board(3)
      - board.add_ship(Ship("Raft", [(0, 0)]), (0, 2))
      - board.add_ship(Ship("Buoy", [(0, 0)]), (2, 0))
      - try: board.print()
      - run: board.attempt_move((0, 2))
        returns-matching: hit|sunk
      - run: board.attempt_move((2, 0))
        returns-matching: hit|sunk
      - run: board.attempt_move((0, 0))
        returns-matching: miss
      - run: board.attempt_move((2, 2))
        returns-matching: miss

  - name: a shot on a board with no ships is a miss
    rule: no-ships
    hint: If you return "Miss" from inside a loop over the ships, nothing is returned when there are none.
    steps:
      - board = Board(4)
      - try: board.print()
      - run: board.attempt_move((1, 2))
        returns-matching: miss
      - other = Board(4)
      - other.add_ship(Ship("Raft", [(0, 0)]), (2, 2))
      - try: other.print()
      - run: other.attempt_move((2, 2))
        returns-matching: hit|sunk

  # Every other case prints the board before its first shot, as the game does.
  - name: a shot works before the board has been printed
    rule: before-print
    hint: Board.print should only show the board. Do the work of placing a ship in add_ship.
    weight: 2
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 1))
      - run: board.attempt_move((1, 1))
        returns-matching: hit
      - run: board.attempt_move((3, 2))
        returns-matching: miss
      - run: board.attempt_move((2, 1))
        returns-matching: sunk

  # Easy to miss in the handout, so it is light and no other case depends on it.
  - name: attempt_move prints nothing
    rule: silent
    hint: Return the result, and leave the printing to the caller. Remove any print left over from debugging.
    weight: 0.5
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (2, 3))
      - try: board.print()
      - run: board.attempt_move((1, 1))
        returns-matching: miss
        prints: ""
      - run: board.attempt_move((2, 3))
        returns-matching: hit
        prints: ""
      - run: board.attempt_move((3, 3))
        returns-matching: sunk
        prints: ""

---
# A second shot at each kind of square.
section: attempt-move
cases:
  - name: a miss may not be repeated
    rule: repeat
    hint: Assert that the square has not been shot at. A shot in the water must be recorded too.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 3))
      - try: board.print()
      - run: board.attempt_move((3, 1))
        returns-matching: miss
      - run: board.attempt_move((3, 1))
        raises: AssertionError

  - name: a hit may not be repeated
    rule: repeat
    hint: Assert that the square has not been shot at, before you count the hit.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 2))
      - try: board.print()
      - run: board.attempt_move((1, 2))
        returns-matching: hit|sunk
      - run: board.attempt_move((1, 2))
        raises: AssertionError

  - name: the shot that sank a ship may not be repeated
    rule: repeat
    hint: Record the shot before you return, also when it sinks a ship.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 2))
      - try: board.print()
      - run: board.attempt_move((1, 2))
        returns-matching: hit|sunk
      - run: board.attempt_move((2, 2))
        returns-matching: hit|sunk
      - run: board.attempt_move((2, 2))
        raises: AssertionError

  - name: an earlier hit on a sunk ship may not be repeated
    rule: repeat
    hint: A square that changes from * to X has still been shot at.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 2))
      - try: board.print()
      - run: board.attempt_move((1, 2))
        returns-matching: hit|sunk
      - run: board.attempt_move((2, 2))
        returns-matching: hit|sunk
      - run: board.attempt_move((1, 2))
        raises: AssertionError

  - name: a shot from several turns ago may not be repeated
    rule: repeat
    hint: Keep all the shots, not only the latest.
    steps:
      - board = Board(6)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (2, 3))
      - try: board.print()
      - run: board.attempt_move((1, 2))
        returns-matching: miss
      - run: board.attempt_move((2, 1))
        returns-matching: miss
      - run: board.attempt_move((4, 4))
        returns-matching: miss
      - run: board.attempt_move((1, 2))
        raises: AssertionError

---
# Each side of each axis. The rule is worth under 3 points, since many solutions leave this check to has_been_used.
section: attempt-move
cases:
  - name: x = size is off the board
    rule: on-board
    hint: On a board of size 4, x goes from 0 to 3. Assert x < size before you use x as an index.
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - try: board.print()
      - run: board.attempt_move((3, 2))
        returns-matching: miss
      - run: board.attempt_move((4, 2))
        raises: AssertionError

  - name: y = size is off the board
    rule: on-board
    hint: On a board of size 4, y goes from 0 to 3. Assert y < size before you use y as an index.
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - try: board.print()
      - run: board.attempt_move((2, 3))
        returns-matching: miss
      - run: board.attempt_move((2, 4))
        raises: AssertionError

  - name: x = -1 is off the board
    rule: on-board
    hint: Python reads index -1 from the end of a list, and raises nothing. Assert that x is at least 0.
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - try: board.print()
      - run: board.attempt_move((0, 2))
        returns-matching: miss
      - run: board.attempt_move((-1, 2))
        raises: AssertionError

  - name: y = -1 is off the board
    rule: on-board
    hint: Python reads index -1 from the end of a list, and raises nothing. Assert that y is at least 0.
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - try: board.print()
      - run: board.attempt_move((2, 0))
        returns-matching: miss
      - run: board.attempt_move((2, -1))
        raises: AssertionError

  - name: a square far above the board is off it
    rule: on-board
    hint: Every y from the size upward is off the board, not only the size itself.
    weight: 0.5
    steps:
      - board = Board(3)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - try: board.print()
      - run: board.attempt_move((2, 2))
        returns-matching: miss
      - run: board.attempt_move((0, 5))
        raises: AssertionError

  - name: a square far to the left is off the board
    rule: on-board
    hint: Every negative x is off the board, not only -1.
    weight: 0.5
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Raft", [(0, 0)]), (3, 3))
      - try: board.print()
      - run: board.attempt_move((0, 1))
        returns-matching: miss
      - run: board.attempt_move((-3, 1))
        raises: AssertionError
