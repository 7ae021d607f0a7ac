"""One player's Battleship board, and the ships on it.

A position is an (x, y) tuple. (0, 0) is at the bottom left, and y grows upward.
Replace each `...` with your own code, and add any attributes and methods that you need.
Once it works, play on it with: python main.py
"""


class Ship:
    def __init__(self, name: str, shape: list[tuple[int, int]]) -> None:
        """Build a ship. Each pair in shape is an offset from the position given to add_ship.

        The ship must be ready to use at once: rotate may never be called.
        """
        ...

    def print(self) -> None:
        """Print one character for each part, in shape order, padded to 10, and then the name:

        A*AAA     Aircraft Carrier
        """
        ...

    def is_sunk(self) -> bool:
        """Return True if every part has been hit, and False if not."""
        ...

    def rotate(self, amount: int) -> None:
        """Turn the shape clockwise about (0, 0) by this many quarter turns.

        Assert that amount is from 0 to 3. Build a new list: other ships may share the old one.
        """
        ...


class Board:
    def __init__(self, size: int) -> None:
        """Build an empty board of size by size squares. Assert that size is positive."""
        ...

    def add_ship(self, ship: Ship, position: tuple[int, int]) -> None:
        """Place a ship. Assert that each of its parts is on the board, and on no other ship."""
        ...

    def print(self) -> None:
        """Print the board, with no space at the end of a line and no blank line:

          +---------+
        3 | . . . o |      .  water          o  a miss
        2 | C * C . |      C  a ship, by the first letter of its name
        1 | . . . . |      *  a hit on a ship that is still afloat
        0 | . X X . |      X  a sunk ship
          +---------+
            0 1 2 3

        From size 11 up, the row numbers are two characters wide, and the tens digits get a row:

         0 | . . . . . . . . . . . . |
           +-------------------------+
                                 1 1
             0 1 2 3 4 5 6 7 8 9 0 1
        """
        ...

    def has_been_used(self, position: tuple[int, int]) -> bool:
        """Return True if position has been shot at, and False if not. Assert that it is on the board."""
        ...

    def attempt_move(self, position: tuple[int, int]) -> str:
        """Take a shot, and return "Miss", "Hit" or, for example, "Sunk (Destroyer)". Print nothing.

        Assert that position is on the board, and that it has not been shot at before.
        """
        ...
