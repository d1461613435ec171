#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}/source"

# For Java, C or C++, install default-jdk-headless, gcc or g++ in the same way.
if [[ ! -x /usr/bin/python3 ]]; then
  apt-get update
  apt-get install --yes python3
fi

if [[ ! -f hanoi-trace ]]; then
  echo "error: the zip file has no hanoi-trace; put the program for Linux beside setup.sh" >&2
  exit 1
fi
# A zip file may have lost the permission to run it.
chmod +x hanoi-trace
./hanoi-trace --version
