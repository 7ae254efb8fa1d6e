// An integer is rounded to bf16 once, although LLVM goes through f32. Here `sed` makes that step
// visible: the f32 must lie on the same side of a tie as the integer does.
// REQUIRES: jit
// RUN: toy-opt %s --convert-arith-to-llvm | sed 's/bf16/f32/' \
// RUN:   | toy-runner --entry-point-result=void | FileCheck %s

func.func private @printI64(i64)
func.func private @printNewline()

func.func @show(%a: i32) {
  %0 = arith.sitofp %a : i32 to bf16
  %1 = arith.fptosi %0 : bf16 to i64
  call @printI64(%1) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @main() {
  // CHECK: {{^}}1077936128
  %tie = arith.constant 1077936128 : i32
  call @show(%tie) : (i32) -> ()
  // CHECK-NEXT: {{^}}1077936256
  %above = arith.constant 1077936129 : i32
  call @show(%above) : (i32) -> ()
  // CHECK-NEXT: -1077936000
  %negative = arith.constant -1077936127 : i32
  call @show(%negative) : (i32) -> ()
  return
}
