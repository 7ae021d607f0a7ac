size-zero:
  lines: [22]
  fix:
    - { at: 22, remove: 1, add: ["        assert size > 0, \"size has to be positive\""] }
add-key-error:
  lines: [31, 42]
  fix:
    - { at: 42, remove: 0, add: ["            assert c in self.chars"] }
by-first-letter:
  lines: [48, 131]
  fix:
    - { at: 48, remove: 1, add: ["        self.boats.update({c: ship for c in coords})"] }
    - { at: 131, remove: 1, add: ["            boat = self.boats[position]"] }
tens-hard-coded:
  lines: [84]
  fix:
    - { at: 84, remove: 1, add: ["                upper = upper + \" \" + str(a // 10)"] }
trailing-space:
  lines: [91]
  fix:
    - { at: 91, remove: 1, add: ["            print(digit, end=\" \" * (a < self.n - 1))"] }
repeat-on-miss:
  lines: [123]
  fix:
    - { at: 123, remove: 1, add: ["        if position in self.fired:"] }
sunk-no-space:
  lines: [137]
  fix:
    - { at: 137, remove: 1, add: ["                words = \"Sunk \" + \"(\" + boat.name + \")\""] }
wrong-way:
  lines: [202, 203, 204]
  fix:
    - { at: 202, remove: 2, add: ["                new_a = b", "                new_b = -1 * a"] }
