class Ship:
    def __init__(self, name, shape):
        self.name = name
        self.shape = shape
        self.hits = [False] * len(shape)

    def print(self):
        status = "".join("*" if hit else self.name[0] for hit in self.hits)
        print(status.ljust(10) + self.name)

    def is_sunk(self):
        return all(self.hits)

    def rotate(self, amount):
        assert 0 <= amount <= 3
        for _ in range(amount):
            self.shape = [(y, -x) for x, y in self.shape]
