export function echo(items) {
  console.log(JSON.stringify(items));
  return items.map((item) => item);
}

export function answer() {
  throw {
    get message() {
      for (let turn = 0; turn < 1e12; turn++);
    },
  };
}
