func.func private @square(%x: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  return %square : i32
}

func.func @difference(%x: i32) -> i32 {
  %called = call @square(%x) : (i32) -> i32
  %direct = arith.muli %x, %x : i32
  %difference = arith.subi %called, %direct : i32
  return %difference : i32
}
