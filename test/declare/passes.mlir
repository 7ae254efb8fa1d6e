// A declared pass is a flag and a name in pipelines.
// DEFINE: %{opt} = toy-opt %s --load-dialect=%S/Inputs/Calc.td
// RUN: %{opt} --calc-expand --calc-split | FileCheck %s
// RUN: %{opt} --pass-pipeline='builtin.module(func.func(calc-expand),calc-split)' | FileCheck %s
// RUN: %{opt} --list-passes | FileCheck %s --check-prefix=LIST
// RUN: not %{opt} --calc-split 2>&1 | FileCheck %s --check-prefix=LEFT
// RUN: not %{opt} --calc-splat 2>&1 | FileCheck %s --check-prefix=TYPO

// LIST: calc-expand{{.*}}Spell differences out
// TYPO: unknown flag or pass '--calc-splat'; did you mean '--calc-split'?

// CHECK: func.func @f(%arg0: f32, %arg1: f32, %arg2: i8, %arg3: i8) -> (f32, f32, i8)
// CHECK-NEXT: %[[DIFFERENCE:.*]] = arith.subi %arg2, %arg3
// CHECK-NEXT: return %arg1, %arg0, %[[DIFFERENCE]]
func.func @f(%pair: !calc.pair<f32>, %a: i8, %b: i8) -> (!calc.pair<f32>, i8) {
  %0 = calc.flip %pair : !calc.pair<f32>
  // LEFT: :[[@LINE+1]]:{{.*}} error: failed to legalize operation 'calc.sub'
  %1 = calc.sub %a, %b : i8
  return %0, %1 : !calc.pair<f32>, i8
}
