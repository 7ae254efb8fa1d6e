// One of each thing that bytecode encodes. The files in Inputs hold this text, lines and all, so keep
// it as it is and put new cases in another file. The commands are at the end.
#id = affine_map<(d0)[s0] -> (d0 + s0)>
module @stored attributes {
  x.integers = [true, -3 : i8, 200 : ui8, -1 : i33, 7 : index, -170141183460469231731687303715884105728 : i128, 5 : si80],
  x.floats = [1.5 : bf16, -0.0 : f16, 2.5 : f32, 1.0e300, 3.0 : f80, -4.0 : f128, 0.5 : f8E5M2, 1.0 : tf32],
  x.strings = ["", "a\00b", "typed" : i32, @f, @stored::@f::@g, unit, {a = 1, b}],
  x.dense = [dense<[true, false, true, true, false, false, true, false, true]> : vector<9xi1>,
             dense<true> : tensor<20xi1>, dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>,
             dense<[1, -2, 3]> : tensor<3xi12>, dense<7> : tensor<4x4xindex>, dense<> : tensor<0xf32>,
             dense<["a", "bc"]> : tensor<2x!x.text>, dense<"same"> : tensor<3x!x.text>,
             sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>, dense_resource<weights> : tensor<2xi32>,
             array<i1: true, false>, array<i16>, array<i64: -1, 2>, array<f32: 0.5>],
  x.others = [#id, affine_set<(d0) : (d0 >= 0)>, strided<[?, 1], offset: 4>, #arith.fastmath<nnan>,
              #x.opaque<"text"> : i8, distinct[0]<1 : i32>, distinct[1]<>, distinct[0]<1 : i32>],
  x.types = [none, tuple<i0, index>, (i1) -> (f16, f64), complex<i8>, vector<2x[4]xi8>, vector<f32>,
             tensor<?x2xf32, "encoded">, tensor<*xi8>, memref<2xf32, #id, 3>, memref<f32>,
             memref<*xf32>, memref<*xf32, "shared">, !llvm.ptr<1>],
  x.locations = [loc(unknown), loc("a":1:2), loc("a":1:2 to :9), loc("a":1:2 to 3:4), loc("name"("a":5:6)),
                 loc(callsite("f" at "g")), loc(fused["p", "q"]), loc(fused<"why">["p"])]
} {
  func.func private @outside(i32 {x.note}) -> i32
  func.func @f(%n: index, %m: memref<?xf32> loc(unknown), %c: i1) -> index {
    cf.br ^define
  ^use:
    %twice = arith.addi %late, %late overflow<nsw> : index
    cf.cond_br %c, ^done(%twice : index), ^done(%n : index)
  ^define:
    %late = scf.for %i = %n to %n step %n iter_args(%sum = %n) -> index {
      %view = memref.subview %m[%i] [2] [1] : memref<?xf32> to memref<2xf32, strided<[1], offset: ?>>
      %next = arith.addi %sum, %n : index
      scf.yield %next : index
    } {x.unrolled = unit} loc("loop")
    cf.br ^use
  ^done(%result: index):
    %pair:2 = "x.pair"(%result) ({
    }, {
      "dotless"(%early) : (i32) -> ()
      %early = "x.graph"() : () -> i32
    }) : (index) -> (index, i32)
    return %pair#0 : index
  }
}
{-#
  dialect_resources: { builtin: { weights: "0x100000000100000002000000" } },
  external_resources: { tool: { on: true, text: "words", data: "0x04000000AABB" } }
#-}

// DEFINE: %{print} = toy-opt --allow-unregistered-dialect --mlir-print-debuginfo
// RUN: %{print} < %s > %t.expected

// As this project writes it, and as its first release with bytecode wrote it.
// RUN: toy-opt --allow-unregistered-dialect --emit-bytecode < %s | %{print} | diff - %t.expected
// RUN: %{print} %S/Inputs/stored.mlirbc | diff - %t.expected

// As MLIR 22 writes it, in each version of the format.
// RUN: for version in 0 1 2 3 4 5 6; do \
// RUN:   %{print} %S/Inputs/stored-by-mlir-$version.mlirbc | diff - %t.expected || exit 1; done
