// RUN: toy-tblgen %s -gen-dialect-doc -o %t.md
// RUN: FileCheck %s --match-full-lines < %t.md
// RUN: toy-tblgen %s --gen-pass-doc | FileCheck %s --match-full-lines --check-prefix=PASS
include "mlir/IR/OpBase.td"
include "mlir/Pass/PassBase.td"

// CHECK: # The `odd` dialect
def Odd_Dialect : Dialect { let name = "odd"; }

// CHECK: ### `odd.mix`
// CHECK: a\*b \<i\>and\</i\> \[c\](d), but `x<y>`
// CHECK: #### Title
// CHECK-NEXT: A tensor\<2xf32> and a `tensor<4xf32>`.
// CHECK-NEXT: ```mlir
// CHECK-NEXT: odd.mix <left open>
// CHECK-NEXT: ```
// CHECK: | `inputs` | operands | this \| that: variadic of 32-bit signless integer |
// CHECK-NEXT: | `seed` | optional attribute | 64-bit signless integer attribute |
// CHECK: Traits: `Commutative`
def Odd_MixOp : Op<Odd_Dialect, "mix", [Commutative]> {
  let summary = "a*b <i>and</i> [c](d), but `x<y>`";
  let description = [{
    # Title
    A tensor<2xf32> and a `tensor<4xf32>`.
    ```mlir
    odd.mix <left open>
  }];
  let arguments = (ins Arg<Variadic<I32>, "this | that">:$inputs, OptionalAttr<I64Attr>:$seed);
}

// PASS: ## `--stir`
// PASS: 1\. Stir
// PASS: Runs on: `func.func`
// PASS: | `turns` | `3` | How often |
def Stir : Pass<"stir", "func.func"> {
  let summary = "1. Stir";
  let options = [Option<"turns", "turns", "i64", "3", "How often">];
}
