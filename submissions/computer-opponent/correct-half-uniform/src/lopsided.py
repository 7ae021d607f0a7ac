import random


def pick(choices):
    """As lopsided as is allowed: all but the first choice get exactly half of their uniform probability."""
    if random.random() < 0.5:
        return choices[0]
    return random.choice(choices)
