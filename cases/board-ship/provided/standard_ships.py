"""The five ships of the classic game.

Each function builds a new Ship, turned clockwise by `rot` quarter turns (0 to 3).
"""

from battleship import Ship


def Carrier(rot: int) -> Ship:
    ship = Ship("Aircraft Carrier", [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)])
    ship.rotate(rot)
    return ship


def Battleship(rot: int) -> Ship:
    ship = Ship("Battleship", [(0, 0), (1, 0), (2, 0), (3, 0)])
    ship.rotate(rot)
    return ship


def Cruiser(rot: int) -> Ship:
    ship = Ship("Cruiser", [(0, 0), (1, 0), (2, 0)])
    ship.rotate(rot)
    return ship


def Submarine(rot: int) -> Ship:
    ship = Ship("Submarine", [(0, 0), (1, 0), (2, 0)])
    ship.rotate(rot)
    return ship


def Destroyer(rot: int) -> Ship:
    ship = Ship("Destroyer", [(0, 0), (1, 0)])
    ship.rotate(rot)
    return ship
