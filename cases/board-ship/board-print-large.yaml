# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: board-print-large
cases:
  - name: size 11 has a row of tens digits
    steps:
      - board = Board(11)
      - run: board.print()
        prints-matching: "^ {25}1$"
