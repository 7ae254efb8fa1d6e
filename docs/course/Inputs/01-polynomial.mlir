func.func @show(%x: i32, %y: i32) {
  %result = call @polynomial(%x, %y) : (i32, i32) -> i32
  vector.print %result : i32
  return
}

func.func @main() {
  %x0 = arith.constant 2 : i32
  %y0 = arith.constant 5 : i32
  call @show(%x0, %y0) : (i32, i32) -> ()
  %x1 = arith.constant -4 : i32
  %y1 = arith.constant 1 : i32
  call @show(%x1, %y1) : (i32, i32) -> ()
  %x2 = arith.constant 10 : i32
  %y2 = arith.constant -7 : i32
  call @show(%x2, %y2) : (i32, i32) -> ()
  return
}
