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

// CHECK-LABEL: @needs_its_parent
// CHECK: linalg.index
// CHECK-NEXT: scf.if
// CHECK-NEXT: arith.addi
func.func @needs_its_parent(%t: tensor<8xindex>, %c: i1) -> tensor<8xindex> {
  %all = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<8xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    %sum = arith.addi %i, %old : index
    %new = scf.if %c -> index { scf.yield %sum : index } else { scf.yield %old : index }
    linalg.yield %new : index
  } -> tensor<8xindex>
  return %all : tensor<8xindex>
}

// CHECK-LABEL: @size_is_a_symbol
// CHECK-NEXT: memref.cast
func.func @size_is_a_symbol(%any: memref<*xi32>, %axis: index, %c: i1, %x: i32) {
  %m = memref.cast %any : memref<*xi32> to memref<?xi32>
  scf.if %c {
    %size = memref.dim %m, %axis : memref<?xi32>
    affine.for %i = 0 to %size { affine.store %x, %m[%i] : memref<?xi32> }
  }
  return
}
