func.func @round_trip(%value: f64, %slope: f64) -> f64 {
  %number = dual.make %value, %slope
  %result = dual.value %number
  return %result : f64
}

func.func @main() -> f64 {
  %three = arith.constant 3.0 : f64
  %one = arith.constant 1.0 : f64
  %x = dual.make %three, %one
  %square = dual.mul %x, %x
  %result = dual.value %square
  return %result : f64
}
