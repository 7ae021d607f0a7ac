# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: choose-orientation-and-location
cases:
  - name: returns a bool and an (x, y) tuple
    rule: form
    hint: The result looks like (True, (3, 0)), or like (True, None) when the ship cannot fit.
    judge: ship-location
    with: { check: types, sizes: [3, 8, 9], draws: 50 }

  - name: the whole ship is always on the board
    rule: on-board
    hint: A horizontal ship of size 5 at x = 3 ends at x = 7, the last column. One step further is too far.
    weight: 3
    judge: ship-location
    with: { check: fits, sizes: [5, 4, 3, 2, 6, 7], draws: 300 }

  - name: size 8 just fits, and a longer ship gets None
    rule: no-fit
    hint: Check the size before you draw a location. The result is still a pair, such as (True, None).
    judge: ship-location
    with: { check: fits, sizes: [8, 9, 10, 99], draws: 100 }

  - name: size 1 fits, and a smaller size gets None
    rule: no-fit
    hint: A ship has at least one square, so no ship of size 0 or less can be placed.
    judge: ship-location
    with: { check: fits, sizes: [1, 0, -1], draws: 100 }

  - name: every place where a ship fits can come up
    rule: random
    hint: A vertical ship can stand in any of the 8 columns, and a horizontal one can lie in any of the 8 rows.
    weight: 3
    judge: ship-location
    with: { check: coverage, sizes: [5, 4, 3, 2] }

  - name: every place can come up for the longest and shortest ships too
    rule: random
    hint: A ship of size 8 has one place in each row and each column. A ship of size 1 can be anywhere.
    judge: ship-location
    with: { check: coverage, sizes: [7, 6, 8, 1] }
