// RUN: toy-opt %s --allow-unregistered-dialect --mlir-use-nameloc-as-prefix | FileCheck %s

// CHECK:      func.func @f(%count: i32, %arg1: i32)
// CHECK-NEXT:   %one = arith.constant 1
// CHECK-NEXT:   %count_0 = arith.addi %count, %one
// CHECK-NEXT:   %_2_words:2 = "x.two"
// CHECK-NEXT:   %0 = arith.muli
// CHECK-NEXT:   cf.br ^bb1
// CHECK-NEXT: ^bb1(%inner: i32):
func.func @f(%a: i32 loc("count"), %b: i32) {
  %0 = arith.constant 1 : i32 loc("one")
  %1 = arith.addi %a, %0 : i32 loc("count"("f.py":1:1))
  %2:2 = "x.two"() : () -> (i32, i32) loc("2 words")
  %3 = arith.muli %1, %1 : i32
  cf.br ^next(%3 : i32)
^next(%4: i32 loc(fused["f.py":2:1, "inner"])):
  return
}
