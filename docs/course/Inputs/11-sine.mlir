func.func @main() -> f64 {
  %two = arith.constant 2.0 : f64
  %one = arith.constant 1.0 : f64
  %x = dual.make %two, %one
  %square = dual.mul %x, %x
  %sine = dual.sin %square
  %product = dual.mul %x, %sine
  %slope = dual.slope %product
  return %slope : f64
}
