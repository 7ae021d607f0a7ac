- file: src/computer_placement.py
  in: place_ship
  from: return None
  to: pass
  reason: The starter supplies place_ship, so no case calls it, and every size that place_ships gives it fits.
- file: src/harder_computer.py
  in: is_valid_shot
  from: x, y = shot
  to: y, x = shot
  reason: The board is square, so x and y have the same bounds, and the lookup uses shot itself.
