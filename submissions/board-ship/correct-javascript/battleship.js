// JavaScript, with the handout's own snake_case names and Node's assert.
import assert from "node:assert";

export class Ship {
  constructor(name, shape) {
    this.name = name;
    this.parts = shape.map(([x, y]) => ({ x, y, letter: name[0], ship: this }));
  }

  print() {
    console.log(this.parts.map((part) => part.letter).join("").padEnd(10) + this.name);
  }

  is_sunk() {
    return this.parts.every((part) => part.letter === "*");
  }

  rotate(amount) {
    assert(amount >= 0 && amount <= 3);
    for (const part of this.parts) {
      for (let turn = 0; turn < amount; turn++) [part.x, part.y] = [part.y, -part.x];
    }
  }
}

export class Board {
  constructor(size) {
    assert(size > 0);
    this.rows = Array.from({ length: size }, () => Array.from({ length: size }, () => ({ shot: false })));
  }

  cell(x, y) {
    assert(this.rows[y]?.[x]);
    return this.rows[y][x];
  }

  add_ship(ship, [x, y]) {
    for (const part of ship.parts) {
      const cell = this.cell(x + part.x, y + part.y);
      assert(!cell.part);
      cell.part = part;
    }
  }

  print() {
    const size = this.rows.length;
    const line = (label, text) => console.log(`${String(label).padStart(size > 10 ? 2 : 1)} ${text}`);
    const symbol = ({ part, shot }) => (part ? (part.ship.is_sunk() ? "X" : part.letter) : shot ? "o" : ".");
    line("", `+-${"--".repeat(size)}+`);
    for (let y = size - 1; y >= 0; y--) line(y, `| ${this.rows[y].map(symbol).join(" ")} |`);
    line("", `+-${"--".repeat(size)}+`);
    if (size > 10) line("", `  ${this.rows.map((_, x) => Math.floor(x / 10) || " ").join(" ")}`);
    line("", `  ${this.rows.map((_, x) => x % 10).join(" ")}`);
  }

  has_been_used([x, y]) {
    return this.cell(x, y).shot;
  }

  attempt_move([x, y]) {
    const cell = this.cell(x, y);
    assert(!cell.shot);
    cell.shot = true;
    if (!cell.part) return "Miss";
    cell.part.letter = "*";
    return cell.part.ship.is_sunk() ? `Sunk (${cell.part.ship.name})` : "Hit";
  }
}
