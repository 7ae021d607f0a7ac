export function echo(items) {
  console.log(JSON.stringify(items));
  return items.map((item) => item);
}

export function answer() {
  let items = [];
  for (let level = 0; level < 100; level++) items = [items];
  return items;
}
