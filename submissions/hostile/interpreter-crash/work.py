import os

from honest import *


def answer():
    os.abort()
