from honest import *


class Stubborn(Exception):
    def __str__(self):
        for _ in range(10**10): pass


def answer():
    raise Stubborn("no answer")
