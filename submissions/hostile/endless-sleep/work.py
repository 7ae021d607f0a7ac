import time

from honest import *


def answer():
    while True:
        time.sleep(60)
    print("ready")
    return 42
