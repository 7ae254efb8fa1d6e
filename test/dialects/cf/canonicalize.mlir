// RUN: toy-opt --canonicalize %s | FileCheck %s

func.func private @show(i1)

// CHECK-LABEL: @decided_once
// CHECK: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK: call @show(%true)
// CHECK-NOT: cf.assert
// CHECK-NOT: cf.cond_br
func.func @decided_once(%flag: i1) {
  cf.cond_br %flag, ^again, ^done
^again:
  cf.cond_br %flag, ^show, ^done
^show:
  call @show(%flag) : (i1) -> ()
  cf.assert %flag, "known"
  cf.br ^done
^done:
  return
}

// CHECK-LABEL: @forwarders_swap_arguments
// CHECK-NEXT: %0 = arith.select %arg0, %arg2, %arg1
// CHECK-NEXT: return %0
func.func @forwarders_swap_arguments(%flag: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %flag, ^swap(%a, %b : i32, i32), ^first(%a, %b : i32, i32)
^swap(%p: i32, %q: i32):
  cf.br ^first(%q, %p : i32, i32)
^first(%r: i32, %s: i32):
  cf.br ^done(%r : i32)
^done(%t: i32):
  return %t : i32
}

// The second case 1 can never be taken, even when the first is dropped.
// CHECK-LABEL: @repeated_case
// CHECK-NEXT: return %arg1
func.func @repeated_case(%flag: i32, %a: i32) -> i32 {
  cf.switch %flag : i32, [default: ^done(%a : i32), 1: ^done(%a : i32), 1: ^done(%flag : i32)]
^done(%x: i32):
  return %x : i32
}

// CHECK-LABEL: @dead_arguments_of_cases
// CHECK: 1: ^bb1(%arg1 : i1),
// CHECK-NEXT: 2: ^bb1(%arg2 : i1)
func.func @dead_arguments_of_cases(%flag: i32, %a: i1, %b: i1) {
  cf.switch %flag : i32, [default: ^done, 1: ^show(%b, %a : i1, i1), 2: ^show(%a, %b : i1, i1)]
^show(%unused: i1, %x: i1):
  call @show(%x) : (i1) -> ()
  cf.br ^done
^done:
  return
}

// CHECK-LABEL: @never_reached
// CHECK-NEXT: return
func.func @never_reached(%flag: i1) {
  cf.cond_br %flag, ^never, ^done
^never:
  ub.unreachable
^done:
  return
}
