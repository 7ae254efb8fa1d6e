// REQUIRES: jit
// RUN: toy-runner %s -e main --entry-point-result=void | FileCheck %s --match-full-lines

func.func @main() {
  // CHECK: ( ( ( 1, -2 ), ( 3, 4 ) ), ( ( 5, 6 ), ( 7, 8 ) ) )
  %cube = arith.constant dense<[[[1, -2], [3, 4]], [[5, 6], [7, 8]]]> : vector<2x2x2xi8>
  vector.print %cube : vector<2x2x2xi8>
  // CHECK-NEXT: ( 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 )
  %long = vector.step : vector<10xindex>
  vector.print %long : vector<10xindex>
  // CHECK-NEXT: ( 1, 0 )
  %mask = vector.constant_mask [1] : vector<2xi1>
  vector.print %mask : vector<2xi1>
  // CHECK-NEXT: ( 0.5 )
  %single = arith.constant dense<0.5> : vector<f64>
  vector.print %single : vector<f64>
  // CHECK-NEXT: 18446744073709551615
  %last = arith.constant -1 : index
  vector.print %last : index
  // CHECK-NEXT: 100% of ( 2.5, 2.5 )
  %x = arith.constant 2.5 : f32
  vector.print str "100% of "
  vector.print punctuation <open>
  vector.print %x : f32 punctuation <comma>
  vector.print %x : f32 punctuation <close>
  vector.print
  return
}
