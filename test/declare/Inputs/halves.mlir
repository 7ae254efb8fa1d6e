func.func @main() -> i64 {
  %one = rat.constant 1 over 1
  %half = rat.constant 1 over 2
  %ten = arith.constant 10 : index
  %power = ctl.repeat %ten from %one : !rat.fraction {
  ^body(%x: !rat.fraction):
    %product = rat.mul %x, %half
    ctl.yield %product : !rat.fraction
  }
  %denominator = rat.denominator %power
  return %denominator : i64
}
