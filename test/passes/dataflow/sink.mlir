// RUN: toy-opt %s --allow-unregistered-dialect --control-flow-sink | FileCheck %s

// CHECK-LABEL: @one_side
// CHECK-NEXT: arith.subi
// CHECK-NEXT: memref.load
// CHECK-NEXT: scf.if
// CHECK-NEXT: arith.addi
// CHECK-NEXT: arith.muli
func.func @one_side(%a: i32, %c: i1, %m: memref<i32>) {
  %sum = arith.addi %a, %a : i32
  %square = arith.muli %sum, %sum : i32
  %both = arith.subi %a, %a : i32
  %loaded = memref.load %m[] : memref<i32>
  scf.if %c {
    "other.use"(%square, %both, %loaded) : (i32, i32, i32) -> ()
  } else {
    "other.use"(%both) : (i32) -> ()
  }
  return
}

// CHECK-LABEL: @not_into_loops
// CHECK-NEXT: arith.addi
func.func @not_into_loops(%n: index, %c: i1) {
  %sum = arith.addi %n, %n : index
  scf.for %i = %n to %n step %n {
    scf.if %c {
      "other.use"(%sum) : (index) -> ()
    }
  }
  return
}

// CHECK-LABEL: @symbol_stays
// CHECK-NEXT: arith.index_cast
func.func @symbol_stays(%a: i32, %c: i1) {
  %n = arith.index_cast %a : i32 to index
  scf.if %c {
    affine.for %i = 0 to %n {
      "other.use"(%i) : (index) -> ()
    }
  }
  return
}
