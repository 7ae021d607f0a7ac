# yaml-language-server: $schema=../../schemas/assignment.schema.json
#
# Keep to these rules when you add a case, so that a bug costs points once:
# - Give it a rule. It then shares that rule's points, and moves no others.
# - See a ship by shooting or by printing, with `either`. Read the shot with `returns-matching: hit|sunk`,
#   and the board with `ignoring: "[^.*A-Za-z]"`, which leaves out its frame.
# - Keep ships and shots off the edge, unless that is what the case tests. A bounds check can be too strict, too.
# - Only attempt-move reads the wording of a result, and only rotate and the Tetris game rotate.
#   So build ships with Ship(...), since the provided factories all call rotate.
# - Only board-print-large uses a size above 9. The handout promises all but a few points to a solution
#   that stops at 9. Size 99 gets more CPU time, because the handout does not ask for fast code.
# - Before the first shot, add a ship and write `try: board.print()`, as the game does.
#   Some solutions work only in that order, and attempt-move already charges for it.
# - Give the ships of a case different first letters, unless that is what it tests.
# - Show a legal call before a refused one, and end the case there. Then stubs and `assert False` earn nothing,
#   and nothing depends on the state after a failed assert.
# - Let no constant answer pass. A case that expects only False, or only a miss, pays a stub that returns it.
# - Keep the edge cases of has-been-used, and those of attempt-move, under 3 points in each section,
#   since a bounds check that several methods share fails in each of their sections.
# - Use `whitespace: all`, or `trailing` for a case about spacing or padding.
format: 1
id: board-ship
title: "Battleship: Board and Ship"
files: [battleship.py]
whitespace: exact
# The rules about spacing, padding and line ends add up to 3 points. With the frame, those of the board stay under 8.
sections:
  - id: board-init
    title: Board.__init__
    points: 5
    handout: section 5.1
    covers: [Board]
    rules:
      - id: size
        title: refuses a size that is not positive
        points: 1.5
        hint: Assert that the size is at least 1.
      - id: empty
        title: starts empty, with size by size separate squares
        points: 2
        hint: Build each row of a grid afresh, in a loop.
      - id: own-state
        title: keeps each board apart from the others
        points: 1.5
        hint: Create your lists and dictionaries inside __init__, on self.

  - id: add-ship
    title: Board.add_ship
    points: 15
    handout: section 5.2
    covers: [Board.add_ship]
    rules:
      - id: squares
        title: puts a ship on the squares of its shape
        points: 4
        hint: Add the position to each offset in the shape.
      - id: on-board
        title: refuses a ship with a part off the board
        points: 3.8
        hint: Assert that x and y are both from 0 to size - 1, for every part.
      - id: overlap
        title: refuses a ship that overlaps another
        points: 6
        hint: Assert that no part of the new ship is on any ship already there.
      - id: same-name
        title: takes two ships of one name
        points: 0.5
      - id: position
        title: allows a position off the board when every part is on it
        points: 0.4
      - id: after-print
        title: works after the board has been printed
        points: 0.3

  - id: board-print
    title: Board.print
    points: 16
    handout: section 5.3
    covers: [Board.print]
    rules:
      - id: frame
        title: draws the border, the row numbers and the x axis
        points: 4
        hint: Work out the border and the numbers from the size.
      - id: ships
        title: shows each ship by its letter, in its place
        points: 5
        hint: x picks the column, and y grows upward.
      - id: miss
        title: shows a miss as o
        points: 1.2
        hint: A shot in the water shows a lower-case letter o.
      - id: hit
        title: shows a hit as *
        points: 1.3
        hint: A hit on a ship that is still afloat shows *.
      - id: sunk
        title: shows a sunk ship as X
        points: 1.7
        hint: Every part of a sunk ship shows X, and no other square does.
      - id: same-letter
        title: tells apart ships with one first letter
        points: 1
      - id: no-ships
        title: shows a miss on a board with no ships
        points: 0.3
      - id: spacing
        title: keeps the columns in line
        points: 1
        hint: Compare the spaces with the picture, line by line.
      - id: line-ends
        title: leaves no space at the end of a line, and no blank line
        points: 0.5

  - id: board-print-large
    title: Board.print, size 10 and up
    points: 4
    handout: section 5.3
    rules:
      - id: frame
        title: draws the numbers of a large board
        points: 1.4
        hint: The tens digit of x is x // 10, and its units digit is x % 10.
      - id: symbols
        title: shows ships and shots in their places on a large board
        points: 2
        hint: Print the rows from the highest y down, as on a small board.
      - id: spacing
        title: keeps the columns of a large board in line
        points: 0.45
        hint: Row numbers are right-aligned to the width of the highest one.
      - id: line-ends
        title: leaves no space at the end of a line of a large board
        points: 0.15

  - id: has-been-used
    title: Board.has_been_used
    points: 8
    handout: section 5.4
    covers: [Board.has_been_used]
    rules:
      - id: shots
        title: says whether a square has been shot at
        points: 3.7
        hint: Return True for a square that has been shot at, and False for any other.
      - id: sunk
        title: counts the squares of a sunk ship as used
        points: 1
        hint: A square that shows X has been shot at.
      - id: on-board
        title: refuses a square off the board
        points: 2.5
        hint: Assert that x and y are both from 0 to size - 1.
      - id: letter-x
        title: tells a ship named X from a sunk one
        points: 0.5
      - id: no-ships
        title: works on a new board
        points: 0.3

  - id: attempt-move
    title: Board.attempt_move
    points: 16
    handout: section 5.5
    covers: [Board.attempt_move]
    rules:
      - id: result
        title: tells a miss, a hit and a sinking shot apart
        points: 4.2
        hint: Record the hit on the ship of that square, and then ask whether it is sunk.
      - id: wording
        title: words its three results exactly
        points: 2.5
        hint: 'Return "Miss", "Hit" or, for example, "Sunk (Destroyer)".'
      - id: same-letter
        title: tells apart ships with one name or first letter
        points: 2
        hint: Keep the Ship object for each square, not its name or letter.
      - id: repeat
        title: refuses a square that has been shot at
        points: 2.7
        hint: Assert that the square has not been shot at, whatever is on it.
      - id: on-board
        title: refuses a square off the board
        points: 2.8
        hint: Assert that x and y are both from 0 to size - 1.
      - id: before-print
        title: works before the board has been printed
        points: 0.8
      - id: no-ships
        title: misses on a board with no ships
        points: 0.4
      - id: letter-x
        title: hits a ship named X
        points: 0.3
      - id: silent
        title: prints nothing
        points: 0.3

  - id: ship-init
    title: Ship.__init__
    points: 4
    handout: section 5.6
    covers: [Ship]
    rules:
      - id: name-and-shape
        title: keeps the name and the shape
        points: 2.4
        hint: Store the whole name and every offset on self.
      - id: own-state
        title: keeps each ship apart from the others
        points: 1.35
        hint: Create the record of hits inside __init__, on self.
      - id: unplaced
        title: makes a ship that works before it is on a board
        points: 0.25

  - id: ship-print
    title: Ship.print
    points: 9
    handout: section 5.7
    covers: [Ship.print]
    rules:
      - id: letters
        title: shows a letter for each part, and then the name
        points: 3.5
        hint: Print the first letter of the name once for each part.
      - id: hits
        title: shows each hit as * in its place
        points: 4.3
        hint: Follow the order of the shape, and show a hit as * even on a sunk ship.
      - id: letter-x
        title: shows the letters of a ship named X
        points: 0.3
      - id: padding
        title: pads the letters to 10 characters
        points: 0.75
        hint: The letters and the spaces always add up to 10 characters.
      - id: line-ends
        title: prints nothing after the name
        points: 0.15

  - id: is-sunk
    title: Ship.is_sunk
    points: 5
    handout: section 5.8
    covers: [Ship.is_sunk]
    rules:
      - id: last-hit
        title: is True once every part is hit, and False until then
        points: 3.7
        hint: Look at every part, and return True or False.
      - id: own-hits
        title: counts only the hits on this ship
        points: 1.3
        hint: Each ship answers for its own squares.

  - id: rotate
    title: Ship.rotate
    points: 12
    handout: section 5.9
    covers: [Ship.rotate]
    rules:
      - id: turns
        title: turns a ship clockwise about (0, 0)
        points: 3.4
        hint: One quarter turn clockwise takes an offset to the right of (0, 0) to one below it.
      - id: bent
        title: turns a bent ship
        points: 4
        hint: Work out both new numbers of each offset from the old pair.
      - id: range
        title: refuses an amount outside 0 to 3
        points: 2
        hint: Assert that the amount is from 0 to 3.
      - id: new-list
        title: leaves the caller's list unchanged
        points: 1.45
        hint: Build a new list for the turned shape.
      - id: order
        title: keeps the parts in order
        points: 0.7
      - id: again
        title: adds a second turn to the first
        points: 0.45

  - id: full-game
    title: Whole games
    points: 6
    handout: section 5
    rules:
      - id: game
        title: plays a game from the first shot to the last
        points: 3
        hint: These cases use the methods together.
      - id: tetris
        title: plays the Tetris game
        points: 3
        hint: This game turns bent ships, and several of its ships share a name or a first letter.
