#!/bin/bash
# Compiles the library $1 in each dialect of C and as C++, without a warning. Each is linked with the
# C program $2, which must succeed. Further arguments go to the compiler.
set -euo pipefail
gcc -std=c11 -fno-builtin -c "$2" -o main.o
for language in ${LANGUAGES:-c11 gnu17 gnu++17}; do
  if [[ $language = *++* ]]; then compile="g++ -x c++"; else compile="gcc -x c"; fi
  $compile -std=$language -O2 -Wall -Wextra -Werror "${@:3}" -c "$1" -o library.o
  g++ library.o main.o -o linked
  ./linked
done
