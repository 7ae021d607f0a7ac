overlap-skips-last:
  lines: [48]
  fix:
    - { at: 48, remove: 1, add: ["        while i < len(todo):"] }
border-short:
  lines: [67]
  fix:
    - { at: 67, remove: 1, add: ["        while n < self.sz * 2 + 1:"] }
trailing-space:
  lines: [108, 110]
  fix:
    - { at: 108, remove: 1, add: ["            lo = lo + str(c % 10) + \" \" * (c < self.sz - 1)"] }
used-by-index:
  lines: [117]
  fix:
    - { at: 117, remove: 1, add: ["        assert 0 <= position[0] < self.sz and 0 <= position[1] < self.sz"] }
sinks-all-stars:
  lines: [144]
  fix:
    - { at: 144, remove: 1, add: ["            if self.who[j] is ship:"] }
sunk-initial:
  lines: [147, 148]
  fix:
    - { at: 147, remove: 1, add: ["        label = ship.title"] }
comma-adds-space:
  lines: [172]
  fix:
    - { at: 172, remove: 1, add: ["        print(s + self.title)"] }
rotate-range:
  lines: [185]
  fix:
    - { at: 186, remove: 0, add: ["        assert 0 <= amount <= 3"] }
