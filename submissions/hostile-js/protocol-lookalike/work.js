export function echo(items) {
  console.log(JSON.stringify(items));
  return items.map((item) => item);
}

export function answer() {
  console.log(`S[42,"ready\\n","",null]\nE\nR\n{"answers":[]}`);
  return 0;
}
