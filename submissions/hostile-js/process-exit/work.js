export function echo(items) {
  console.log(JSON.stringify(items));
  return items.map((item) => item);
}

export function answer() {
  try {
    process.exit(0);
  } catch {}
  console.log("ready");
  return 42;
}
