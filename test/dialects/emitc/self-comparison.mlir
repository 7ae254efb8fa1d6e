// REQUIRES: gcc
// RUN: toy-opt %s --lower-to-emitc | toy-translate --mlir-to-cpp > %t.c
// RUN: gcc -std=c11 -Wall -Wextra -Werror -c %t.c -o %t.o

// The operands become one value only on the way to C.
func.func @same(%x: i64) -> (i1, i1) {
  %a = arith.trunci %x : i64 to i8
  %b = arith.trunci %x : i64 to i8
  %greater = arith.cmpi sgt, %a, %b : i8
  %equal = arith.cmpi eq, %a, %b : i8
  return %greater, %equal : i1, i1
}
