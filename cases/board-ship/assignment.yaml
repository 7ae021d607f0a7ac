# yaml-language-server: $schema=../../schemas/assignment.schema.json
format: 1
id: board-ship
title: "Battleship: Board and Ship"
files: [battleship.py]
whitespace: exact
sections:
  - { id: board-init, title: Board.__init__, points: 5, handout: section 5.1, covers: [Board] }
  - { id: add-ship, title: Board.add_ship, points: 15, handout: section 5.2, covers: [Board.add_ship] }
  - { id: board-print, title: Board.print, points: 16, handout: section 5.3, covers: [Board.print] }
  - { id: board-print-large, title: "Board.print, size 10 and up", points: 4, handout: section 5.3 }
  - {
      id: has-been-used,
      title: Board.has_been_used,
      points: 8,
      handout: section 5.4,
      covers: [Board.has_been_used],
    }
  - {
      id: attempt-move,
      title: Board.attempt_move,
      points: 16,
      handout: section 5.5,
      covers: [Board.attempt_move],
    }
  - { id: ship-init, title: Ship.__init__, points: 4, handout: section 5.6, covers: [Ship] }
  - { id: ship-print, title: Ship.print, points: 9, handout: section 5.7, covers: [Ship.print] }
  - { id: is-sunk, title: Ship.is_sunk, points: 5, handout: section 5.8, covers: [Ship.is_sunk] }
  - { id: rotate, title: Ship.rotate, points: 12, handout: section 5.9, covers: [Ship.rotate] }
  - { id: full-game, title: Whole games, points: 6, handout: section 5 }
