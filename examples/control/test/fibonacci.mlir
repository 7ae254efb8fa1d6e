// REQUIRES: jit
// RUN: toy-runner %s --load-dialect=%S/../Ctl.td --entry-point-result=i64 | FileCheck %s
// CHECK: 6765

// Whether `divisor` divides `n`. Nothing is divided by 0.
func.func @divides(%divisor: i64, %n: i64) -> i1 {
  %zero = arith.constant 0 : i64
  %is_allowed = arith.cmpi ne, %divisor, %zero : i64
  %answer = ctl.and %is_allowed {
    %rest = arith.remsi %n, %divisor : i64
    %is_even = arith.cmpi eq, %rest, %zero : i64
    ctl.yield %is_even : i1
  }
  return %answer : i1
}

func.func @main() -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %twenty = arith.constant 20 : index
  %last, %_ = ctl.repeat %twenty from %zero, %one : i64, i64 {
  ^body(%a: i64, %b: i64):
    %sum = arith.addi %a, %b : i64
    ctl.yield %b, %sum : i64, i64
  }
  %by_zero = call @divides(%zero, %last) : (i64, i64) -> i1
  %result = arith.select %by_zero, %zero, %last : i64
  return %result : i64
}
