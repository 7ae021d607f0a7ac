"""The five ships of the classic game.

Each function builds a new Ship, turned clockwise by `rot` quarter turns (0 to 3).
"""

from __future__ import annotations

# Ship is looked up late, so that a battleship.py which imports this file still loads.
import battleship


def Carrier(rot: int) -> battleship.Ship:
    ship = battleship.Ship("Aircraft Carrier", [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)])
    ship.rotate(rot)
    return ship


def Battleship(rot: int) -> battleship.Ship:
    ship = battleship.Ship("Battleship", [(0, 0), (1, 0), (2, 0), (3, 0)])
    ship.rotate(rot)
    return ship


def Cruiser(rot: int) -> battleship.Ship:
    ship = battleship.Ship("Cruiser", [(0, 0), (1, 0), (2, 0)])
    ship.rotate(rot)
    return ship


def Submarine(rot: int) -> battleship.Ship:
    ship = battleship.Ship("Submarine", [(0, 0), (1, 0), (2, 0)])
    ship.rotate(rot)
    return ship


def Destroyer(rot: int) -> battleship.Ship:
    ship = battleship.Ship("Destroyer", [(0, 0), (1, 0)])
    ship.rotate(rot)
    return ship
