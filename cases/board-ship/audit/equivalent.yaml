# Mutants of solution/battleship.py that no case can tell from it.
- file: battleship.py
  in: Board.has_been_used
  from: x, y = position
  to: y, x = position
  reason: x and y are used only in the bounds assert, which treats them alike because the board is square.
- file: battleship.py
  in: Board.attempt_move
  from: x, y = position
  to: y, x = position
  reason: x and y are used only in the bounds assert, which treats them alike because the board is square.
