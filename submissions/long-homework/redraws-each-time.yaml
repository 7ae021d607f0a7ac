negative-y:
  lines: [33]
  fix:
    - { at: 33, remove: 1, add: ["            if min(loc) < 0 or max(loc) > self.size - 1:"] }
miss-needs-ship:
  lines: [63, 64]
  fix:
    - { at: 63, remove: 2, add: ["        for loc in self.miss_list:", "            picture[loc[1]][loc[0]] = \"o\""] }
axis-hard-coded:
  lines: [89]
  fix:
    - { at: 89, remove: 1, add: ["            bottom = \"    0 1 2 3 4 5 6 7 8 9\"[: 3 + 2 * self.size]"] }
axis-shifted:
  lines: [100, 101]
  fix:
    - { at: 100, remove: 1, add: ["            margin = left + \"  \""] }
used-no-bounds:
  lines: [109]
  fix:
    - { at: 111, remove: 0, add: ["        assert 0 <= min(loc) and max(loc) < self.size"] }
move-value-error:
  lines: [119, 120]
  fix:
    - { at: 119, remove: 2, add: ["        assert loc[0] in range(self.size) and loc[1] in range(self.size)"] }
sunk-ship-prints-x:
  lines: [156, 157]
  fix:
    - { at: 156, remove: 2, add: ["            if False:", "                pass"] }
rotate-four:
  lines: [183]
  fix:
    - { at: 183, remove: 1, add: ["        assert (0 <= amount <= 3)"] }
