// REQUIRES: jit
// RUN: toy-runner %s -e main --entry-point-result=void | FileCheck %s

// The insertions of a thread happen at once: each has the elements from before any of them.

!T = tensor<4xi32>
!Half = tensor<2xi32>

func.func @print(%t: !T) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %v = vector.transfer_read %t[%c0], %zero : !T, vector<4xi32>
  vector.print %v : vector<4xi32>
  return
}

func.func @main() {
  %first = arith.constant dense<[1, 2, 3, 4]> : !T
  %second = arith.constant dense<[5, 6, 7, 8]> : !T

  // CHECK: ( 3, 4, 1, 2 )
  %crossed = scf.forall (%i) in (1) shared_outs(%t = %first) -> !T {
    %low = tensor.extract_slice %t[0] [2] [1] : !T to !Half
    %high = tensor.extract_slice %t[2] [2] [1] : !T to !Half
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %low into %t[2] [2] [1] : !Half into !T
      tensor.parallel_insert_slice %high into %t[0] [2] [1] : !Half into !T
    }
  }
  call @print(%crossed) : (!T) -> ()

  // CHECK-NEXT: ( 5, 6, 7, 8 )
  // CHECK-NEXT: ( 1, 2, 3, 4 )
  %swapped:2 = scf.forall (%i) in (2) shared_outs(%s = %first, %t = %second) -> (!T, !T) {
    %of_s = tensor.extract_slice %s[%i] [2] [2] : !T to !Half
    %of_t = tensor.extract_slice %t[%i] [2] [2] : !T to !Half
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %of_s into %t[%i] [2] [2] : !Half into !T
      tensor.parallel_insert_slice %of_t into %s[%i] [2] [2] : !Half into !T
    }
  }
  call @print(%swapped#0) : (!T) -> ()
  call @print(%swapped#1) : (!T) -> ()

  // The loop leaves its result in the buffer of %s.
  // CHECK-NEXT: ( 9, 9, 3, 4 )
  // CHECK-NEXT: ( 1, 2, 7, 8 )
  %moved:2 = scf.forall (%i) in (1) shared_outs(%s = %first, %t = %second) -> (!T, !T) {
    %nines = arith.constant dense<9> : !Half
    %false = arith.constant false
    %low = tensor.extract_slice %s[0] [2] [1] : !T to !Half
    %same = scf.while (%carried = %low) : (!Half) -> !Half {
      scf.condition(%false) %carried : !Half
    } do {
    ^bb0(%carried: !Half):
      scf.yield %carried : !Half
    }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %nines into %s[0] [2] [1] : !Half into !T
      tensor.parallel_insert_slice %same into %t[0] [2] [1] : !Half into !T
    }
  }
  call @print(%moved#0) : (!T) -> ()
  call @print(%moved#1) : (!T) -> ()
  return
}
