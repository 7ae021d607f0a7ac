from honest import *


def answer():
    for _ in range(3):
        try:
            for _ in range(10**9): pass
        except:
            pass
    print("ready")
    return 42
