from honest import *


def answer():
    return list(range(5000))
