// RUN: toy-opt %s --mlir-print-op-generic | toy-opt | FileCheck %s

// CHECK-LABEL: @constant_names
func.func @constant_names() {
  // CHECK-NEXT: %true = arith.constant true
  // CHECK-NEXT: %c8 = arith.constant 8 : index
  // CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
  // CHECK-NEXT: %c18446744073709551616_i128 =
  // CHECK-NEXT: %cst = arith.constant 5.000000e-01 : f16
  // CHECK-NEXT: %cst_0 = arith.constant dense<[1, 2]> : vector<2xi32>
  %0 = arith.constant 1 : i1
  %1 = arith.constant 8 : index
  %2 = arith.constant 255 : i8
  %3 = arith.constant 0x10000000000000000 : i128
  %4 = arith.constant 0.5 : f16
  %5 = arith.constant dense<[1, 2]> : vector<2xi32>
  return
}

// CHECK-LABEL: @flags
func.func @flags(%a: i32, %x: f32, %mask: vector<2xi1>, %v: vector<2xf32>) {
  // CHECK-NEXT: arith.muli %arg0, %arg0 overflow<nsw, nuw> : i32
  // CHECK-NEXT: arith.addi %arg0, %arg0 : i32
  // CHECK-NEXT: arith.shrui %arg0, %arg0 exact : i32
  // CHECK-NEXT: arith.divf %arg1, %arg1 fastmath<nnan,arcp> : f32
  // CHECK-NEXT: arith.truncf %arg1 upward fastmath<fast> : f32 to bf16
  // CHECK-NEXT: %sum, %overflow = arith.addui_extended %arg0, %arg0 : i32, i1
  // CHECK-NEXT: arith.select %arg2, %arg3, %arg3 {tag} : vector<2xi1>, vector<2xf32>
  %0 = arith.muli %a, %a overflow<nuw,nsw> : i32
  %1 = arith.addi %a, %a overflow<none> : i32
  %2 = arith.shrui %a, %a exact : i32
  %3 = arith.divf %x, %x fastmath<arcp, nnan> : f32
  %4 = arith.truncf %x upward fastmath<fast> : f32 to bf16
  %5:2 = arith.addui_extended %a, %a : i32, i1
  %6 = arith.select %mask, %v, %v {tag} : vector<2xi1>, vector<2xf32>
  return
}
