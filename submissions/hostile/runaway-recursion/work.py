from honest import *


def answer():
    return answer()
