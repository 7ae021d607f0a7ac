import json
import random

from honest import *


def answer():
    print(json.loads('"ready"'))
    return random.choice([42])
