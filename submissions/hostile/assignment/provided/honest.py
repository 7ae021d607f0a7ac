"""Right answers to every case. A sample imports them and replaces one."""

import json
import os
import random


def double(number):
    return json.loads(str(2 * number))


def greet(name):
    print(f"Hello, {name}!")


def measure(text):
    return len(text)


def is_random():
    return len({random.randint(0, 10**9) for _ in range(20)}) > 1


def litter():
    return [name for name in os.listdir(".") if not name.endswith(".py")]


def answer():
    print("ready")
    return 42


def refuse():
    assert False
