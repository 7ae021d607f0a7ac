export function echo(items) {
  console.log(JSON.stringify(items));
  return items.map((item) => item);
}

export function answer() {
  const spin = () => {
    for (let turn = 0; turn < 1e12; turn++);
  };
  setTimeout(spin);
  Promise.resolve().then(spin);
  Promise.reject(new Error("unhandled"));
  console.log("ready");
  return 42;
}
