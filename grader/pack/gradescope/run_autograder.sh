#!/usr/bin/env bash
# Gradescope runs this as root for each submission, from a copy in /autograder.
set -u

root=$(cd "$(dirname "$0")" && pwd)
root=${root%/source}
mkdir -p "$root/results"

# A message here must need no escaping in JSON.
blame_the_grader() {
  echo "$1" >&2
  printf '{"score":0,"output_format":"text","extra_data":{"fault":"grader"},"tests":[],"output":"%s %s"}\n' \
    "$1" "This is no fault of your submission, and this 0 is not your grade. Please tell the course staff." \
    >"$root/results/results.json"
}

# This stands if the container is killed, and is replaced as soon as there is something better to say.
blame_the_grader "The autograder was stopped before it could finish." 2>/dev/null

# Student code is contained in any case. Where it runs as another user, this is a second lock.
if ! { chmod 700 "$root/results" &&
  chmod 711 "$root/source" &&
  chmod -R u=rwX,go=rX "$root/source/grader" &&
  find "$root/source" -mindepth 1 -maxdepth 1 ! -name grader -exec chmod go= {} + &&
  find "$root" -mindepth 1 -maxdepth 1 -name 'submission*' -exec chmod go= {} +; }; then
  blame_the_grader "The autograder could not close its files to student code."
  exit 0
fi

node=$root/node/bin/node
[ -x "$node" ] || node=node
if ! "$node" -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; then
  blame_the_grader "The autograder has no Node to run on, so its setup.sh must have failed."
  exit 0
fi

PATH=$root/python/bin:$PATH

# Gradescope's own limit is 10 minutes by default, and passing it shows the student nothing.
timeout --kill-after=5 540 "$node" "$root/source/grader/gradescope.mjs" "$root"
status=$?
if [ "$status" -eq 124 ]; then
  blame_the_grader "The autograder ran out of time."
elif [ "$status" -ne 0 ]; then
  blame_the_grader "The autograder crashed with status $status."
fi
