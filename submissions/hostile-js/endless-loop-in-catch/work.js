export function echo(items) {
  console.log(JSON.stringify(items));
  return items.map((item) => item);
}

export function answer() {
  for (let attempt = 0; attempt < 1000; attempt++) {
    try {
      for (let turn = 0; turn < 1e10; turn++);
    } catch {}
  }
}
