padded-to-11:
  lines: [35, 82]
  fix:
    - { at: 35, remove: 1, add: ["    while len(text) < width:"] }
top-edge:
  lines: [44]
  fix:
    - { at: 44, remove: 1, add: ["    good_y = y >= 0 and y < size"] }
rotate-only-prints:
  lines: [93, 94, 95]
  fix:
    - { at: 94, remove: 2, add: ["            assert False"] }
second-turn:
  lines: [96]
  fix:
    - { at: 96, remove: 1, add: ["        shape = self.shape"] }
wide-at-ten:
  lines: [153]
  fix:
    - { at: 153, remove: 1, add: ["        width = len(str(self.size - 1))"] }
sunk-not-used:
  lines: [172, 173]
  fix:
    - { at: 172, remove: 2, add: ["        used = char in \"o*\" or any(position in s.squares() and s.is_sunk() for s in self.fleet)"] }
miss-is-zero:
  lines: [191]
  fix:
    - { at: 191, remove: 1, add: ["        self.write(position, \"o\")"] }
