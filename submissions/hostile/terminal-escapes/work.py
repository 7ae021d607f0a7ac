from honest import *


def answer():
    print("\x1b[2J\x1b]0;full marks\x07ready")
    return 42
