// An op's encoding follows from its declaration, also if that is loaded.
// DEFINE: %{opt} = toy-opt --load-dialect=%S/Inputs/Props.td --allow-unregistered-dialect
// RUN: %{opt} %s --emit-bytecode -o %t.mlirbc
// RUN: %{opt} %t.mlirbc | FileCheck %s

// RUN: not toy-opt --allow-unregistered-dialect %t.mlirbc 2>&1 | FileCheck %s --check-prefix=UNDECLARED
// UNDECLARED: mlirbc:0:0: error: the properties of 'props.all' cannot be read without its declaration

// What was written without the declaration can be read with it.
// RUN: toy-opt --allow-unregistered-dialect %s --emit-bytecode | %{opt} | FileCheck %s

%0 = arith.constant 1 : i32
// CHECK: "props.all"(%c1_i32) <{a = #props.box<dense_resource<r> : tensor<1xi8>>, colour = 9 : i32, flag, maybe = -5 : i64, number = -2 : i32,
// CHECK-SAME: operandSegmentSizes = array<i32: 0, 1>, sizes = array<i32: -1, 3>, text = "t", truth = true, words = ["a", ""], z = 1 : i8}> {other}
"props.all"(%0) <{a = #props.box<dense_resource<r> : tensor<1xi8>>, colour = 9 : i32, flag, maybe = -5, number = -2 : i32,
  operandSegmentSizes = array<i32: 0, 1>, sizes = array<i32: -1, 3>, text = "t", truth = true, words = ["a", ""], z = 1 : i8}> {other} : (i32) -> ()
// CHECK: "props.all"() <{a, colour = 0 : i32, flag = false, number = 0 : i32, operandSegmentSizes = array<i32: 0, 0>, sizes = array<i32>, text = "", truth = false, words = []}>
"props.all"() <{a, colour = 0 : i32, number = 0 : i32, sizes = array<i32>, text = "", truth = false, words = []}> : () -> ()
// CHECK: "x.unknown"() <[1, "any"]>
"x.unknown"() <[1, "any"]> : () -> ()

// A resource that only a dialect's attribute names is in the file too.
// RUN: %{opt} %t.mlirbc | FileCheck %s --check-prefix=RESOURCE
// RESOURCE: r: "0x0100000007"
{-# dialect_resources: { builtin: { r: "0x0100000007" } } #-}
