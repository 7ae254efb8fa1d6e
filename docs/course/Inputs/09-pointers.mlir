llvm.mlir.global constant @data(dense<[1.0, 20.0, 300.0, 4000.0]> : tensor<4xf64>) : !llvm.array<4 x f64>

func.func @show(%index: i64) {
  %data = llvm.mlir.addressof @data : !llvm.ptr
  %sum = llvm.call @neighbours(%data, %index) : (!llvm.ptr, i64) -> f64
  vector.print %sum : f64
  return
}

func.func @main() {
  %index0 = arith.constant 0 : i64
  call @show(%index0) : (i64) -> ()
  %index1 = arith.constant 2 : i64
  call @show(%index1) : (i64) -> ()
  return
}
