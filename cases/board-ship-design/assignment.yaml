# yaml-language-server: $schema=../../schemas/assignment.schema.json
format: 1
id: board-ship-design
title: "Battleship: the design document"
# The marks are for care and effort. A design with mistakes can earn them all: say what to change in comments.
sections:
  - id: design
    title: Design document
    points: 10
    handout: section 3
    by-hand:
      file: design.pdf
      rubric:
        - id: classes
          title: How the classes work together
          points: 4
          description: It thinks through which methods and attributes Board and Ship need, and who calls whom.
        - id: data
          title: Data structures
          points: 3
          description: It says how ships, hits and shots will be stored, and why.
        - id: care
          title: Care
          points: 3
          description: It is clear, and looks ahead to the hard parts, such as turning a ship or telling that one has sunk.
