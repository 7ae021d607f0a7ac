fixed-gap:
  lines: [51]
  fix:
    - { at: 51, remove: 1, add: ["        builder.append(\" \" * (10 - len(self.pieces)))"] }
rotate-top-end:
  lines: [64]
  fix:
    - { at: 64, remove: 1, add: ["        isLegal = isLegal and amount <= 3"] }
sorted-shape:
  lines: [74]
  fix:
    - { at: 74, remove: 1, add: [] }
tens-from-eleven:
  lines: [114]
  fix:
    - { at: 114, remove: 1, add: ["                if x >= 10:"] }
shared-shots:
  lines: [138, 140]
  fix:
    - { at: 138, remove: 1, add: [] }
    - { at: 143, remove: 0, add: ["        self.shots = []"] }
anchor-checked:
  lines: [157]
  fix:
    - { at: 157, remove: 1, add: [] }
overlap-accepted:
  lines: [156]
  fix:
    - { at: 161, remove: 0, add: ["            assert self.getLetter(point) == \".\""] }
blank-line:
  lines: [168]
  fix:
    - { at: 168, remove: 1, add: ["        print(picture, end=\"\")"] }
