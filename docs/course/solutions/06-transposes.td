// transpose(a) * transpose(b) transposes twice where once would do. Write the pattern that makes it
// transpose(a * b). The records of the ops are Toy_MulOp and Toy_TransposeOp. Give the new product the
// type of `a`. That is right only if `b` has that type too, so the pattern needs a condition.

include "toy/Dialect.td"

def MulOfTransposes : Pat<(Toy_MulOp (Toy_TransposeOp $a), (Toy_TransposeOp $b)),
                          (Toy_TransposeOp (Toy_MulOp $a, $b, (returnType $a))),
                          [(HaveSameType $a, $b)]>;

// RUN: toy-opt %S/../Inputs/06-transposes.mlir --load-dialect=%s --canonicalize | FileCheck %s
// CHECK-LABEL: @both
// CHECK-NEXT: %[[PRODUCT:.+]] = toy.mul %arg0, %arg1
// CHECK-NEXT: %[[RESULT:.+]] = toy.transpose(%[[PRODUCT]]
// CHECK-NEXT: toy.return %[[RESULT]]
// CHECK-LABEL: @only_one
// CHECK-NEXT: %[[LEFT:.+]] = toy.transpose(%arg0
// CHECK-NEXT: toy.mul %[[LEFT]], %arg1
// CHECK-LABEL: @scalar
// CHECK-COUNT-2: toy.transpose
