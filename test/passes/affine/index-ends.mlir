// Loops and divisions are right up to both ends of their types.
// REQUIRES: jit, gcc
// RUN: toy-runner %s -e main --entry-point-result=void | head -30 | FileCheck %s --match-full-lines
// RUN: toy-opt %s --affine-loop-tile | toy-runner -e main --entry-point-result=void | head -30 | FileCheck %s --match-full-lines
// RUN: toy-opt %s --affine-loop-unroll=unroll-factor=3 --canonicalize | toy-runner -e main --entry-point-result=void | head -30 | FileCheck %s --match-full-lines
// RUN: toy-opt %s --inline --affine-loop-unroll=unroll-factor=-1 --lower-affine --convert-scf-to-cf | toy-runner -e main --entry-point-result=void | head -30 | FileCheck %s --match-full-lines
// RUN: toy-opt %s --lower-to-emitc | toy-translate --mlir-to-cpp -o %t.c
// RUN: printf '#include <stdio.h>\nvoid printI64(long long x) { printf("%%%%lld", x); }\nvoid printNewline(void) { puts(""); }\n' > %t.runtime.c
// RUN: gcc -O2 %t.c %t.runtime.c -o %t && %t | head -30 | FileCheck %s --match-full-lines

func.func private @printI64(i64)
func.func private @printNewline()

func.func private @print(%x: index) attributes {no_inline} {
  %number = arith.index_cast %x : index to i64
  call @printI64(%number) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func private @by_twos(%from: index, %to: index) attributes {no_inline} {
  affine.for %i = %from to %to step 2 {
    func.call @print(%i) : (index) -> ()
  }
  return
}

func.func private @from_one(%to: index) attributes {no_inline} {
  affine.for %i = 1 to %to {
    func.call @print(%i) : (index) -> ()
  }
  return
}

func.func private @bytes(%from: i8, %to: i8, %step: i8) {
  scf.for %i = %from to %to step %step : i8 {
    %wide = arith.index_cast %i : i8 to index
    func.call @print(%wide) : (index) -> ()
  }
  scf.for unsigned %i = %to to %from step %step : i8 {
    %wide = arith.index_castui %i : i8 to index
    func.call @print(%wide) : (index) -> ()
  }
  return
}

func.func private @divide(%x: index, %y: index) attributes {no_inline} {
  %up = affine.apply affine_map<()[x] -> (x ceildiv 10)>()[%x]
  call @print(%up) : (index) -> ()
  %digit = affine.apply affine_map<()[y] -> (y mod 10)>()[%y]
  %hash = affine.apply affine_map<()[digit] -> ((digit * 3) mod 10)>()[%digit]
  call @print(%hash) : (index) -> ()
  return
}

func.func @main() {
  %least = arith.constant -9223372036854775808 : index
  %near = arith.constant 9223372036854775804 : index
  %greatest = arith.constant 9223372036854775807 : index

  // CHECK: 9223372036854775800
  // CHECK-NEXT: 9223372036854775805
  affine.for %i = 9223372036854775800 to 9223372036854775807 step 5 {
    func.call @print(%i) : (index) -> ()
  }
  // CHECK-NEXT: 9223372036854775804
  // CHECK-NEXT: 9223372036854775806
  call @by_twos(%near, %greatest) : (index, index) -> ()
  call @by_twos(%near, %least) : (index, index) -> ()
  call @from_one(%least) : (index) -> ()

  // CHECK-NEXT: -6
  // CHECK-NEXT: 94
  // CHECK-NEXT: 120
  // CHECK-NEXT: 220
  %from = arith.constant -6 : i8
  %to = arith.constant 120 : i8
  %step = arith.constant 100 : i8
  call @bytes(%from, %to, %step) : (i8, i8, i8) -> ()

  // CHECK-NEXT: -922337203685477580
  // CHECK-NEXT: 1
  // CHECK-NOT: {{.+}}
  call @divide(%least, %greatest) : (index, index) -> ()
  return
}
