// This pattern is meant to turn max(max(a, b), b) into max(a, b). It also changes programs that it must
// leave alone. Mend it.

include "toy/Dialect.td"

def MaxTwice : Pat<(Toy_MaxOp (Toy_MaxOp:$inner $a, $b), $b), (replaceWithValue $inner)>;

// RUN: toyc %S/../Inputs/06-too-eager.toy -emit=mlir | toy-opt --load-dialect=%s --canonicalize | FileCheck %s
// CHECK-LABEL: @repeated
// CHECK-NEXT: %[[INNER:.+]] = toy.max %arg0, %arg1
// CHECK-NEXT: toy.return %[[INNER]]
// CHECK-LABEL: @different
// CHECK-NEXT: %[[INNER:.+]] = toy.max %arg0, %arg1
// CHECK-NEXT: toy.max %[[INNER]], %arg2
