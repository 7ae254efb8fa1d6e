#!/bin/bash
# Compiles the program $1 as C11 and as C++, without a warning, and prints what both print.
set -euo pipefail
flags=(-Wall -Wextra -Werror -fsanitize=address,undefined -fno-sanitize-recover=all)
gcc -c "$(dirname "$0")/runtime.c" -o "$1.runtime.o"
gcc -std=c11 -pedantic "${flags[@]}" -x c "$1" -x none "$1.runtime.o" -lm -o "$1.c11"
g++ -O1 "${flags[@]}" -x c++ "$1" -x none "$1.runtime.o" -o "$1.c++"
"$1.c11" > "$1.out"
"$1.c++" | diff "$1.out" -
cat "$1.out"
