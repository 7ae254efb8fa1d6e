// RUN: toy-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func private @effect(index, index)
func.func private @effect(index, index)
// CHECK-LABEL: func.func private @produce() -> i32
func.func private @produce() -> i32

// CHECK-LABEL: func.func @nested_ifs_become_one(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: i1, %[[ARG1:[^ ,]+]]: i1, %[[ARG2:[^ ,]+]]: i32, %[[ARG3:[^ ,]+]]: i32, %[[ARG4:[^ ,]+]]: i32) -> (i32, i32) {
// CHECK-NEXT:    %[[V0:.+]] = arith.andi %[[ARG0]], %[[ARG1]] : i1
// CHECK-NEXT:    %[[V1:.+]] = arith.select %[[ARG0]], %[[ARG3]], %[[ARG4]] : i32
// CHECK-NEXT:    %[[V2:.+]] = scf.if %[[V0]] -> (i32) {
// CHECK-NEXT:      %[[V3:.+]] = func.call @produce() : () -> i32
// CHECK-NEXT:      scf.yield %[[V3]] : i32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %[[ARG2]] : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V2]], %[[V1]] : i32, i32
// CHECK-NEXT:  }
func.func @nested_ifs_become_one(%p: i1, %q: i1, %a: i32, %b: i32, %c: i32) -> (i32, i32) {
  %0:2 = scf.if %p -> (i32, i32) {
    %1 = scf.if %q -> i32 {
      %2 = func.call @produce() : () -> i32
      scf.yield %2 : i32
    } else {
      scf.yield %a : i32
    }
    scf.yield %1, %b : i32, i32
  } else {
    scf.yield %a, %c : i32, i32
  }
  return %0#0, %0#1 : i32, i32
}

// CHECK-LABEL: func.func @nested_ifs_with_different_elses_stay(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: i1, %[[ARG1:[^ ,]+]]: i1, %[[ARG2:[^ ,]+]]: i32, %[[ARG3:[^ ,]+]]: i32) -> i32 {
// CHECK-NEXT:    %[[V0:.+]] = scf.if %[[ARG0]] -> (i32) {
// CHECK-NEXT:      %[[V1:.+]] = scf.if %[[ARG1]] -> (i32) {
// CHECK-NEXT:        %[[V2:.+]] = func.call @produce() : () -> i32
// CHECK-NEXT:        scf.yield %[[V2]] : i32
// CHECK-NEXT:      } else {
// CHECK-NEXT:        scf.yield %[[ARG2]] : i32
// CHECK-NEXT:      }
// CHECK-NEXT:      scf.yield %[[V1]] : i32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %[[ARG3]] : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : i32
// CHECK-NEXT:  }
func.func @nested_ifs_with_different_elses_stay(%p: i1, %q: i1, %a: i32, %b: i32) -> i32 {
  %0 = scf.if %p -> i32 {
    %1 = scf.if %q -> i32 {
      %2 = func.call @produce() : () -> i32
      scf.yield %2 : i32
    } else {
      scf.yield %a : i32
    }
    scf.yield %1 : i32
  } else {
    scf.yield %b : i32
  }
  return %0 : i32
}

// CHECK-LABEL: func.func @nested_parallel_loops_become_one(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: index, %[[ARG1:[^ ,]+]]: index) {
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT:    scf.parallel (%[[ARG2:[^ ,]+]], %[[ARG3:[^ ,]+]]) = (%[[C0]], %[[C1]]) to (%[[ARG0]], %[[ARG1]]) step (%[[C1]], %[[C2]]) {
// CHECK-NEXT:      func.call @effect(%[[ARG2]], %[[ARG3]]) : (index, index) -> ()
// CHECK-NEXT:      scf.reduce
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @nested_parallel_loops_become_one(%n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j) = (%c1) to (%m) step (%c2) {
      func.call @effect(%i, %j) : (index, index) -> ()
    }
  }
  return
}

// CHECK-LABEL: func.func @a_triangle_stays(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: index) {
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    scf.parallel (%[[ARG1:[^ ,]+]]) = (%[[C0]]) to (%[[ARG0]]) step (%[[C1]]) {
// CHECK-NEXT:      scf.parallel (%[[ARG2:[^ ,]+]]) = (%[[C0]]) to (%[[ARG1]]) step (%[[C1]]) {
// CHECK-NEXT:        func.call @effect(%[[ARG1]], %[[ARG2]]) : (index, index) -> ()
// CHECK-NEXT:        scf.reduce
// CHECK-NEXT:      }
// CHECK-NEXT:      scf.reduce
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @a_triangle_stays(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j) = (%c0) to (%i) step (%c1) {
      func.call @effect(%i, %j) : (index, index) -> ()
    }
  }
  return
}

// CHECK-LABEL: func.func @one_iteration_reduces_once(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: i32, %[[ARG1:[^ ,]+]]: memref<?xi32>) -> i32 {
// CHECK-NEXT:    %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[V0:.+]] = memref.load %[[ARG1]][%[[C3]]] : memref<?xi32>
// CHECK-NEXT:    %[[V1:.+]] = arith.subi %[[ARG0]], %[[V0]] : i32
// CHECK-NEXT:    return %[[V1]] : i32
// CHECK-NEXT:  }
func.func @one_iteration_reduces_once(%init: i32, %m: memref<?xi32>) -> i32 {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %0 = scf.parallel (%i) = (%c3) to (%c5) step (%c3) init (%init) -> i32 {
    %x = memref.load %m[%i] : memref<?xi32>
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      %r = arith.subi %a, %b : i32
      scf.reduce.return %r : i32
    }
  }
  return %0 : i32
}

// CHECK-LABEL: func.func @no_iteration_gives_the_start(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: i32, %[[ARG1:[^ ,]+]]: memref<?xi32>) -> i32 {
// CHECK-NEXT:    return %[[ARG0]] : i32
// CHECK-NEXT:  }
func.func @no_iteration_gives_the_start(%init: i32, %m: memref<?xi32>) -> i32 {
  %c3 = arith.constant 3 : index
  %0 = scf.parallel (%i) = (%c3) to (%c3) step (%c3) init (%init) -> i32 {
    %x = memref.load %m[%i] : memref<?xi32>
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      %r = arith.addi %a, %b : i32
      scf.reduce.return %r : i32
    }
  }
  return %0 : i32
}

// CHECK-LABEL: func.func @an_unwritten_output_is_passed_by(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<8xf32>, %[[ARG1:[^ ,]+]]: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
// CHECK-NEXT:    %[[V0:.+]] = scf.forall (%[[ARG2:[^ ,]+]]) in (8) shared_outs(%[[ARG3:[^ ,]+]] = %[[ARG1]]) -> (tensor<8xf32>) {
// CHECK-NEXT:      %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][%[[ARG2]]] [1] [1] : tensor<8xf32> to tensor<1xf32>
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:        tensor.parallel_insert_slice %[[EXTRACTED_SLICE]] into %[[ARG3]][%[[ARG2]]] [1] [1] : tensor<1xf32> into tensor<8xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[ARG0]], %[[V0]] : tensor<8xf32>, tensor<8xf32>
// CHECK-NEXT:  }
func.func @an_unwritten_output_is_passed_by(%a: tensor<8xf32>, %b: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %0:2 = scf.forall (%i) in (8) shared_outs(%x = %a, %y = %b) -> (tensor<8xf32>, tensor<8xf32>) {
    %part = tensor.extract_slice %x[%i] [1] [1] : tensor<8xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %y[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %0#0, %0#1 : tensor<8xf32>, tensor<8xf32>
}
