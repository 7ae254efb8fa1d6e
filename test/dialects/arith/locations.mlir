// RUN: (echo 'func.func @f(%%v0: i32) -> i32 {'; echo '%%one = arith.constant 1 : i32'; \
// RUN:  for i in $(seq 100); do echo "%%v$i = arith.addi %%v$((i - 1)), %%one : i32"; done; \
// RUN:  echo 'return %%v100 : i32 }') \
// RUN:   | toy-opt --canonicalize --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// What is left of a chain of rewrites does not carry the location of every link.
// CHECK: arith.addi %arg0, %c100_i32 : i32 loc(
// CHECK-NOT: :50:
// CHECK: return
