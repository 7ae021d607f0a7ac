import os

from honest import *


def answer():
    os.makedirs("deep/down")
    with open("deep/down/note.txt", "w") as file:
        file.write("still here")
    os.mkdir("locked", 0o300)
    os.chdir("deep")
    print("ready")
    return 42
