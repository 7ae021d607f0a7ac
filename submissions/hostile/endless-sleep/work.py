import time

from honest import *


def answer():
    time.sleep(60)
    print("ready")
    return 42
