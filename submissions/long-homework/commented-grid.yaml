add-wraps:
  lines: [46, 47]
  fix:
    - { at: 46, remove: 2, add: ["            assert 0 <= x < self.size", "            assert 0 <= y < self.size"] }
wide-at-ten:
  lines: [61]
  fix:
    - { at: 61, remove: 1, add: ["        if self.size > 10:"] }
trailing-space:
  lines: [105]
  fix:
    - { at: 105, remove: 1, add: ["            ones += str(x % 10) + \" \" * (x < self.size - 1)"] }
used-edge:
  lines: [115, 116]
  fix:
    - { at: 115, remove: 2, add: ["        assert x >= 0 and x < self.size", "        assert y >= 0 and y < self.size"] }
letter-x:
  lines: [122]
  fix:
    - { at: 122, remove: 1, add: ["        elif spot == \"X\" and self.find_ship((x, y)).status[self.find_ship((x, y)).spots.index((x, y))] == \"*\":"] }
rotate-range:
  lines: [212]
  fix:
    - { at: 217, remove: 0, add: ["        assert 0 <= amount <= 3"] }
changes-list:
  lines: [221]
  fix:
    - { at: 217, remove: 0, add: ["        self.shape = list(self.shape)"] }
