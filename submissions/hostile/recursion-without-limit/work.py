import sys

from honest import *


def answer():
    sys.setrecursionlimit(2_000_000)
    return answer()
