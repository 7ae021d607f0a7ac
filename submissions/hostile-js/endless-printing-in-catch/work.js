export function echo(items) {
  console.log(JSON.stringify(items));
  return items.map((item) => item);
}

export function answer() {
  for (let line = 0; line < 1e9; line++) {
    try {
      console.log("again");
    } catch {}
  }
}
