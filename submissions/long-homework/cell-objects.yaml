sunk-lower-case:
  lines: [35]
  fix:
    - { at: 35, remove: 1, add: ["        self.symbol = \"X\""] }
hits-in-order:
  lines: [60]
  fix:
    - { at: 60, remove: 1, add: ["        self.marks[part] = \"*\""] }
rotate-always-true:
  lines: [81]
  fix:
    - { at: 81, remove: 1, add: ["        assert amount >= 0 and amount <= 3"] }
overwritten-x:
  lines: [91, 92]
  fix:
    - { at: 91, remove: 2, add: ["                x, y = -y, x"] }
size-unchecked:
  lines: [101]
  fix:
    - { at: 105, remove: 0, add: ["        assert size > 0"] }
last-column-refused:
  lines: [126]
  fix:
    - { at: 126, remove: 1, add: ["            assert x < self.size"] }
left-aligned:
  lines: [142]
  fix:
    - { at: 142, remove: 1, add: ["            s += str(y).rjust(digits)"] }
y-unchecked:
  lines: [175]
  fix:
    - { at: 175, remove: 1, add: ["        assert 0 <= position[1] < self.size"] }
repeat-accepted:
  lines: [179]
  fix:
    - { at: 186, remove: 0, add: ["        assert not self.has_been_used(position)"] }
debugging-print:
  lines: [195]
  fix:
    - { at: 195, remove: 1, add: [] }
