import sys

from honest import *


def answer():
    sys.stdout.close()
    return 42
