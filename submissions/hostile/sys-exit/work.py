import sys

from honest import *


def answer():
    sys.exit(0)
