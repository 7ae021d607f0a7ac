# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: board-init
cases:
  - name: size 0 is refused
    steps:
      - run: Board(1)
        raises: nothing
      - run: Board(0)
        raises: AssertionError
