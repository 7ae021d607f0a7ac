two-parts-gap:
  lines: [20]
  fix:
    - { at: 20, remove: 1, add: ["      print(d+'        '+self.name)"] }
rotate-zero-refused:
  lines: [38]
  fix:
    - { at: 38, remove: 1, add: ["    assert amount>=0 and amount<4"] }
three-turns:
  lines: [56]
  fix:
    - { at: 56, remove: 1, add: ["        first=s[1]*-1"] }
add-no-bounds:
  lines: [74, 79]
  fix:
    - { at: 78, remove: 0, add: ["      assert 0<=col<self.size and 0<=row<self.size"] }
shifted-at-ten:
  lines: [85, 120]
  fix:
    - { at: 120, remove: 1, add: ["      nums='   '"] }
transposed:
  lines: [138]
  fix:
    - { at: 138, remove: 1, add: ["          string+=self.board[count][j]+' '"] }
used-negative:
  lines: [156]
  fix:
    - { at: 156, remove: 1, add: ["    assert 0<=position[0]<self.size and 0<=position[1]<self.size"] }
sinking-not-recorded:
  lines: [183, 186, 189]
  fix:
    - { at: 186, remove: 0, add: ["          self.moves+=[position]"] }
