from honest import *


class AssertionError(Exception):
    pass


def refuse():
    raise AssertionError()
