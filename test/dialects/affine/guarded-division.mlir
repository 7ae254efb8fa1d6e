// A division by zero that never runs does no harm, even once the zero is known.
// REQUIRES: jit
// RUN: toy-runner %s -e main --entry-point-result=i32 | FileCheck %s
// RUN: toy-opt %s --inline | toy-runner -e main --entry-point-result=i32 | FileCheck %s

// CHECK: 7

func.func private @opaque(%x: index) -> index attributes {no_inline} {
  return %x : index
}

func.func private @share(%total: index, %parts: index, %rounds: index) -> index {
  %last = affine.for %i = 0 to %rounds iter_args(%old = %total) -> index {
    %part = affine.apply affine_map<(i)[parts] -> (i floordiv parts)>(%i)[%parts]
    %rest = affine.min affine_map<(i)[parts] -> (i mod parts, 5)>(%i)[%parts]
    %sum = arith.addi %part, %rest : index
    affine.yield %sum : index
  }
  %result = affine.if affine_set<()[total, parts] : (parts - 1 >= 0, total mod parts == 0)>()[%total, %parts] -> index {
    affine.yield %parts : index
  } else {
    affine.yield %last : index
  }
  return %result : index
}

func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %total = call @opaque(%c7) : (index) -> index
  %rounds = call @opaque(%c0) : (index) -> index
  %share = call @share(%total, %c0, %rounds) : (index, index, index) -> index
  %result = arith.index_cast %share : index to i32
  return %result : i32
}
