// RUN: fixed-opt %s --fixed-cost --verify-diagnostics

// expected-remark @below {{4 cycles}}
func.func @mixed(%x: !fixed.number<2>, %n: i64) {
  %sum = fixed.add %x, %x : !fixed.number<2>
  %square = arith.muli %n, %n : i64
  return
}
