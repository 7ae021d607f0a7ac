import sys

from honest import *


def answer():
    sys.stdout.buffer.write(b"re\xffdy\n")
    return 42
