from honest import *


def answer():
    hoard = []
    for _ in range(256):
        hoard.append(bytearray(4_000_000))
    print("ready")
    return 42
