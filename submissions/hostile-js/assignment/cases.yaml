# yaml-language-server: $schema=../../../schemas/case-file.schema.json
section: before
cases:
  - name: echoes
    steps:
      - run: echo([1, 2])
        returns: [1, 2]
        prints: "[1,2]"
---
section: touched
cases:
  - name: answers
    cpu-seconds: 0.5
    steps:
      - run: answer()
        returns: 42
        prints: ready
---
section: after
cases:
  - name: finds everything as it was
    steps:
      - run: echo(["Élève"])
        returns: ["Élève"]
        prints: '["Élève"]'
