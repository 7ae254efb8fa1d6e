// What may trap stays in a loop that may not run.
// RUN: toy-opt %s --loop-invariant-code-motion | FileCheck %s
// RUN: toy-opt %s --affine-loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: @unknown_divisors
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.apply
// CHECK-NEXT: affine.min
// CHECK-NEXT: affine.max
// CHECK-NEXT: affine.delinearize_index
// CHECK-NEXT: affine.if
// CHECK: affine.for
// CHECK: affine.parallel
// CHECK: llvm.sdiv
func.func @unknown_divisors(%a: index, %n: index, %x: i32) {
  affine.for %i = 0 to %n {
    %0 = affine.apply affine_map<()[a, n] -> (a floordiv n + 1)>()[%a, %n]
    %1 = affine.min affine_map<()[a, n] -> (4, a mod n)>()[%a, %n]
    %2 = affine.max affine_map<()[a, n] -> (4, (a ceildiv n) floordiv 2)>()[%a, %n]
    %3:2 = affine.delinearize_index %a into (%n) : index, index
    affine.if affine_set<()[a, n] : (a mod n == 0)>()[%a, %n] {}
    affine.for %j = 0 to affine_map<()[a, n] -> (a floordiv n)>()[%a, %n] {}
    affine.parallel (%j) = (0) to (symbol(%a) floordiv symbol(%n)) {}
    %4 = llvm.sdiv %x, %x : i32
  }
  return
}

// CHECK-LABEL: @harmless_divisors
// CHECK: affine.apply
// CHECK-NEXT: affine.min
// CHECK-NEXT: affine.delinearize_index
// CHECK-NEXT: affine.linearize_index
// CHECK-NEXT: affine.for
// CHECK-NEXT: }
func.func @harmless_divisors(%a: index, %n: index) {
  %c3 = arith.constant 3 : index
  affine.for %i = 0 to %n {
    %0 = affine.apply affine_map<()[a, n] -> (a floordiv n)>()[%a, %c3]
    %1 = affine.min affine_map<()[a, n] -> (n, a mod 4)>()[%a, %n]
    %2:2 = affine.delinearize_index %a into (%n, %c3) : index, index
    %3 = affine.linearize_index [%a, %a] by (%n) : index
  }
  return
}

// CHECK-LABEL: @claims_about_memrefs
// CHECK-NEXT: memref.cast {{.*}} to memref<?xf32>
// CHECK-NEXT: affine.for
// CHECK-NEXT: memref.cast {{.*}} to memref<?x?xf32>
// CHECK-NEXT: memref.dim
// CHECK-NEXT: memref.assume_alignment
func.func @claims_about_memrefs(%any: memref<*xf32>, %row: memref<4xf32>, %n: index) {
  affine.for %i = 0 to %n {
    %0 = memref.cast %any : memref<*xf32> to memref<?x?xf32>
    %1 = memref.dim %any, %n : memref<*xf32>
    %2 = memref.assume_alignment %row, 64 : memref<4xf32>
    %3 = memref.cast %row : memref<4xf32> to memref<?xf32>
  }
  return
}

// CHECK-LABEL: @a_quotient_is_still_a_symbol
func.func @a_quotient_is_still_a_symbol(%a: index, %n: index) {
  affine.for %i = 0 to %n {
    %share = affine.min affine_map<()[a, n] -> (a floordiv n, 8)>()[%a, %n]
    affine.for %j = 0 to %share {}
  }
  return
}
