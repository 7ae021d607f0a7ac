# yaml-language-server: $schema=../../../schemas/case-file.schema.json
section: before
cases:
  - name: doubles
    steps:
      - run: double(2)
        returns: 4
---
section: touched
cases:
  - name: answers
    steps:
      - run: answer()
        returns: 42
        prints: ready
  - name: refuses
    steps:
      - run: refuse()
        raises: AssertionError
---
section: after
cases:
  - name: finds everything as it was
    steps:
      - run: double(3)
        returns: 6
      - run: greet("Élève")
        prints: Hello, Élève!
      - run: measure("abc")
        returns: 3
      - run: is_random()
        returns: True
      - run: litter()
        returns: []
