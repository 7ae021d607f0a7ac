space-after-name:
  lines: [41]
  fix:
    - { at: 41, remove: 1, add: [] }
rotate-caught:
  lines: [55, 56, 57]
  fix:
    - { at: 55, remove: 3, add: ["            assert amount in range(4)", "        finally:", "            pass"] }
size-one-refused:
  lines: [70]
  fix:
    - { at: 70, remove: 1, add: ["        assert size > 0"] }
wide-at-ten:
  lines: [74]
  fix:
    - { at: 74, remove: 1, add: ["        self.gutter = 1 if size <= 10 else 2"] }
leading-zeros:
  lines: [106, 109]
  fix:
    - { at: 106, remove: 1, add: ["            if place == 10 and digit == 0:"] }
overlap-own-letter:
  lines: [141]
  fix:
    - { at: 141, remove: 1, add: ["            assert self.read(square) == \".\""] }
used-returns-false:
  lines: [157, 158]
  fix:
    - { at: 157, remove: 2, add: ["        assert self.contains(position)"] }
no-ships-none:
  lines: [166, 167]
  fix:
    - { at: 166, remove: 1, add: ["        result = \"Miss\"", "        self.draw(position, \"o\")"] }
