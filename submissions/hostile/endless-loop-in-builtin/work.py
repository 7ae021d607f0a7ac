from honest import *


def answer():
    return sum(range(2 * 10**9))
