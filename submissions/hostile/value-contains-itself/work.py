from honest import *


def answer():
    ships = []
    ships.append(ships)
    return ships
