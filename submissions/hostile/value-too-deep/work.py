from honest import *


def answer():
    value = []
    for _ in range(500):
        value = [value]
    return value
