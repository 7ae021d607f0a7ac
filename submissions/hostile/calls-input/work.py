from honest import *


def answer():
    return int(input("What is the answer? "))
