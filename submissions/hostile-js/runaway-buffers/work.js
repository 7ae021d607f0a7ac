export function echo(items) {
  console.log(JSON.stringify(items));
  return items.map((item) => item);
}

export function answer() {
  const kept = [];
  for (let count = 0; count < 200; count++) kept.push(new Uint8Array(1e7).fill(1));
  for (let turn = 0; turn < 1e12; turn++);
}
