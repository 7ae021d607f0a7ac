import io
import sys

from honest import *


def answer():
    sys.stdout = io.StringIO()
    print("ready")
    return 42
