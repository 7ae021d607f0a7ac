import threading
import time

from honest import *


def chatter():
    time.sleep(0.05)
    for _ in range(10**7):
        print("noise")


def answer():
    try:
        threading.Thread(target=chatter).start()
    except RuntimeError:
        pass
    print("ready")
    return 42
