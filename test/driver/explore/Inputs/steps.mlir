func.func @dead(%a: i32) -> i32 {
  %unused = arith.muli %a, %a : i32
  %zero = arith.constant 0 : i32
  %same = arith.addi %a, %zero : i32
  %square = arith.muli %same, %same : i32
  %sum = arith.addi %square, %a : i32
  return %sum : i32
}

func.func @loop(%n: index, %a: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %unused = arith.muli %a, %a : i32
  %both:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a, %y = %a) -> (i32, i32) {
    %next = func.call @dead(%y) : (i32) -> i32
    scf.yield %next, %x : i32, i32
  }
  return %both#1 : i32
}
