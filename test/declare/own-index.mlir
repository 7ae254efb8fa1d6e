// A dialect that has the name of a replaceable one takes its place: nothing of ours is left.
// RUN: toy-opt %s --load-dialect=%S/Inputs/OwnIndex.td --canonicalize --split-input-file --verify-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning

// CHECK: index.add %{{.*}} to %arg0
func.func @kept(%a: index) -> index {
  %zero = arith.constant 0 : index
  %0 = index.add %zero to %a
  return %0 : index
}

// -----

// expected-error @below {{index.sizeof}}
%0 = index.sizeof
