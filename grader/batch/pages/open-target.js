// Unfolds what the address points to, so that a link to a case opens that case. Copied into each staff view.
function openTarget() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  for (let node = target; node; node = node.parentElement)
    if (node instanceof HTMLDetailsElement) node.open = true;
  if (target?.matches(".cause")) target.querySelector("details")?.setAttribute("open", "");
  target?.scrollIntoView();
}
window.onhashchange = openTarget;
openTarget();
