padded-to-11:
  lines: [49]
  fix:
    - { at: 49, remove: 1, add: ["        gap = 10 - len(string)"] }
unplaced-is-sunk:
  lines: [59]
  fix:
    - { at: 59, remove: 1, add: ["        if count == len(self._shape):"] }
rotate-one-end:
  lines: [66]
  fix:
    - { at: 66, remove: 1, add: ["        assert 0 <= amount < 4"] }
half-turn:
  lines: [76]
  fix:
    - { at: 76, remove: 1, add: ["                new.append((-point[0], -point[1]))"] }
overlap-at-anchor:
  lines: [113]
  fix:
    - { at: 113, remove: 1, add: ["        assert all(self.get(px + dx, py + dy) == WATER for dx, dy in ship.get_shape())"] }
blank-line:
  lines: [139, 140]
  fix:
    - { at: 139, remove: 1, add: [] }
upside-down:
  lines: [146]
  fix:
    - { at: 146, remove: 1, add: ["            row = self._rows[self._size - 1 - number]"] }
used-no-bounds:
  lines: [170]
  fix:
    - { at: 171, remove: 0, add: ["        assert self.in_bounds(*position)"] }
