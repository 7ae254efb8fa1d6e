func.func @show(%n: i32) {
  %result = call @factorial(%n) : (i32) -> i32
  vector.print %result : i32
  return
}

func.func @main() {
  %n0 = arith.constant 0 : i32
  call @show(%n0) : (i32) -> ()
  %n1 = arith.constant 5 : i32
  call @show(%n1) : (i32) -> ()
  %n2 = arith.constant 12 : i32
  call @show(%n2) : (i32) -> ()
  return
}
