"""Ships shaped like the seven Tetris pieces.

Each function builds a new Ship, turned clockwise by `rot` quarter turns (0 to 3).
"""

from __future__ import annotations

# Ship is looked up late, so that a battleship.py which imports this file still loads.
import battleship


def Tee(rot: int) -> battleship.Ship:
    ship = battleship.Ship("Tee", [(0, 0), (1, 0), (0, 1), (-1, 0)])
    ship.rotate(rot)
    return ship


def R_ZigZag(rot: int) -> battleship.Ship:
    ship = battleship.Ship("R Zig-Zag", [(0, 0), (0, 1), (1, 1), (1, 2)])
    ship.rotate(rot)
    return ship


def L_ZigZag(rot: int) -> battleship.Ship:
    ship = battleship.Ship("L Zig-Zag", [(0, 0), (0, 1), (-1, 1), (-1, 2)])
    ship.rotate(rot)
    return ship


def L_Boot(rot: int) -> battleship.Ship:
    ship = battleship.Ship("L Boot", [(0, 0), (1, 0), (0, 1), (0, 2)])
    ship.rotate(rot)
    return ship


def R_Boot(rot: int) -> battleship.Ship:
    ship = battleship.Ship("R Boot", [(0, 0), (-1, 0), (0, 1), (0, 2)])
    ship.rotate(rot)
    return ship


def Square(rot: int) -> battleship.Ship:
    ship = battleship.Ship("Square", [(0, 0), (1, 0), (0, 1), (1, 1)])
    ship.rotate(rot)
    return ship


def Bar(rot: int) -> battleship.Ship:
    ship = battleship.Ship("Bar", [(0, 0), (1, 0), (2, 0), (3, 0)])
    ship.rotate(rot)
    return ship
