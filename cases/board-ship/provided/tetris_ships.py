"""Ships shaped like the seven Tetris pieces.

Each function builds a new Ship, turned clockwise by `rot` quarter turns (0 to 3).
"""

from battleship import Ship


def Tee(rot: int) -> Ship:
    ship = Ship("Tee", [(0, 0), (1, 0), (0, 1), (-1, 0)])
    ship.rotate(rot)
    return ship


def R_ZigZag(rot: int) -> Ship:
    ship = Ship("R Zig-Zag", [(0, 0), (0, 1), (1, 1), (1, 2)])
    ship.rotate(rot)
    return ship


def L_ZigZag(rot: int) -> Ship:
    ship = Ship("L Zig-Zag", [(0, 0), (0, 1), (-1, 1), (-1, 2)])
    ship.rotate(rot)
    return ship


def L_Boot(rot: int) -> Ship:
    ship = Ship("L Boot", [(0, 0), (1, 0), (0, 1), (0, 2)])
    ship.rotate(rot)
    return ship


def R_Boot(rot: int) -> Ship:
    ship = Ship("R Boot", [(0, 0), (-1, 0), (0, 1), (0, 2)])
    ship.rotate(rot)
    return ship


def Square(rot: int) -> Ship:
    ship = Ship("Square", [(0, 0), (1, 0), (0, 1), (1, 1)])
    ship.rotate(rot)
    return ship


def Bar(rot: int) -> Ship:
    ship = Ship("Bar", [(0, 0), (1, 0), (2, 0), (3, 0)])
    ship.rotate(rot)
    return ship
