# yaml-language-server: $schema=../../../schemas/assignment.schema.json
# The samples beside this folder misbehave in answer() alone, so the sections around it must pass.
format: 1
id: hostile
title: Hostile samples
files: [work.py]
limits: { cpu-seconds: 0.25, wall-seconds: 0.4, memory-megabytes: 48, output-kilobytes: 16, value-size: 1000 }
sections:
  - { id: before, title: Before, points: 25 }
  - { id: touched, title: answer, points: 50, covers: [answer] }
  - { id: after, title: After, points: 25 }
