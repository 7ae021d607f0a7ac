"""Play Battleship on your own Board and Ship. Put this file beside battleship.py and run: python main.py"""

from battleship import Board, Ship
from standard_ships import Battleship, Carrier, Cruiser, Destroyer, Submarine
from tetris_ships import Bar, L_Boot, L_ZigZag, R_Boot, R_ZigZag, Square, Tee

SIZE = 10

# For each ship: the function that builds it, its quarter turns, and its position.
LAYOUTS = {
    "standard": [
        (Battleship, 3, (1, 5)),
        (Cruiser, 0, (1, 2)),
        (Carrier, 0, (4, 5)),
        (Submarine, 0, (5, 8)),
        (Destroyer, 3, (9, 2)),
    ],
    "tetris": [
        (Bar, 0, (0, 9)),
        (Tee, 2, (6, 9)),
        (Square, 0, (8, 7)),
        (L_Boot, 0, (0, 5)),
        (R_ZigZag, 1, (2, 7)),
        (L_ZigZag, 0, (7, 4)),
        (Bar, 1, (9, 5)),
        (Tee, 0, (4, 3)),
        (Square, 0, (0, 2)),
        (R_Boot, 1, (1, 0)),
        (L_Boot, 3, (7, 0)),
    ],
}


def ask_for_layout() -> str:
    while True:
        # A file of moves saved on Windows may start with a byte order mark.
        answer = input("Which game, standard or tetris? ").lstrip("\ufeff").strip().lower()
        if answer in LAYOUTS:
            return answer
        print("Type standard or tetris.")


def ask_for_move(board: Board) -> tuple[int, int]:
    while True:
        words = input("Your move (x y): ").split()
        try:
            x, y = [int(word) for word in words]
        except ValueError:
            print("Type two whole numbers with a space between them, such as 3 4.")
            continue
        if not (0 <= x < SIZE and 0 <= y < SIZE):
            print(f"({x}, {y}) is off the board: x and y go from 0 to {SIZE - 1}.")
        elif board.has_been_used((x, y)):
            print(f"You have already shot at ({x}, {y}).")
        else:
            return (x, y)


def show(board: Board, ships: list[Ship]) -> None:
    print()
    board.print()
    print()
    for ship in ships:
        ship.print()
    print()


def play(layout: str) -> None:
    board = Board(SIZE)
    ships = []
    for build, turns, position in LAYOUTS[layout]:
        ship = build(turns)
        board.add_ship(ship, position)
        ships.append(ship)

    show(board, ships)
    shots = 0
    while not all(ship.is_sunk() for ship in ships):
        move = ask_for_move(board)
        result = board.attempt_move(move)
        shots += 1
        show(board, ships)
        print(f"Shot at {move}: {result}")
    print(f"You sank every ship in {shots} shots.")


def main() -> None:
    try:
        play(ask_for_layout())
    except (EOFError, KeyboardInterrupt):
        print()
        print("Game stopped.")


if __name__ == "__main__":
    main()
