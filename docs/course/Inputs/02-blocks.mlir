func.func @show(%a: i32, %b: i32) {
  %result = call @divide(%a, %b) : (i32, i32) -> i32
  vector.print %result : i32
  return
}

func.func @main() {
  %a0 = arith.constant 42 : i32
  %b0 = arith.constant 6 : i32
  call @show(%a0, %b0) : (i32, i32) -> ()
  %a1 = arith.constant 5 : i32
  %b1 = arith.constant 0 : i32
  call @show(%a1, %b1) : (i32, i32) -> ()
  %a2 = arith.constant -9 : i32
  %b2 = arith.constant 3 : i32
  call @show(%a2, %b2) : (i32, i32) -> ()
  return
}
