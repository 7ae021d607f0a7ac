from .computer_placement import BOARD_SIZE


def get_all_shots(previous_shots):
    shots = []
    for coords, outcome in previous_shots:
        shots.append(coords)
    return shots


def easy_computer(previous_shots):
    used = get_all_shots(previous_shots)
    for y in range(BOARD_SIZE):
        for x in range(BOARD_SIZE):
            if (x, y) not in used:
                return (x, y)
