export function echo(items) {
  console.log(JSON.stringify(items));
  return items.map((item) => item);
}

export function answer() {
  console.log = () => {};
  console.log("ready");
  return 42;
}
