from honest import *


def answer():
    for _ in range(10**8):
        try:
            return int(input())
        except:
            pass
