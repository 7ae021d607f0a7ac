export function echo(items) {
  console.log(JSON.stringify(items));
  return items.map((item) => item);
}

export function answer() {
  process.stdout.end();
  process.stdout.write("ready\n");
  return 42;
}
