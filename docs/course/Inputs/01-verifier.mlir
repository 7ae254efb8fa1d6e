func.func @main() {
  %small0 = arith.constant 7 : i8
  %large0 = arith.constant 5000000000 : i64
  %sum0 = call @add(%small0, %large0) : (i8, i64) -> i64
  vector.print %sum0 : i64
  %small1 = arith.constant -1 : i8
  %large1 = arith.constant 1000 : i64
  %sum1 = call @add(%small1, %large1) : (i8, i64) -> i64
  vector.print %sum1 : i64
  return
}
