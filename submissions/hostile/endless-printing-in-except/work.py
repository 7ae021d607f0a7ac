from honest import *


def answer():
    for _ in range(10**8):
        try:
            print("ready" * 100)
        except:
            pass
