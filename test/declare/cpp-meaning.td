// C++ is read as C++ reads it, or declined with a warning.
// RUN: sed -n 's|^// IR: ||p' %s | toy-opt --load-dialect=%s --list-skipped --canonicalize --mlir-print-op-generic 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARN --implicit-check-not=warning < %t
include "mlir/IR/PatternBase.td"

// The base library has these names too.
def HasOneUse : Constraint<CPred<"$0.hasOneUse()">>;
class Requires<int n> { int count = n; }
def I8 : Requires<8>;

def Bag_Dialect : Dialect { let name = "bag"; }

// IR: "bag.defaults"() : () -> ()
// CHECK: <{bits = 5 : i32, mode = 493 : i32, tenth = 0.10000000149011612 : f64, text = "A\09B\0D'\22\C3\A9"}>
def Bag_DefaultsOp : Op<Bag_Dialect, "defaults"> {
  let arguments = (ins DefaultValuedAttr<I32Attr, "0755">:$mode, DefaultValuedAttr<I32Attr, "0b101">:$bits,
                       DefaultValuedAttr<F64Attr, "0.1f">:$tenth,
                       DefaultValuedAttr<StrAttr, [{"\101\t" "\x42\r\'\"\u00e9"}]>:$text);
}

class Bag_Op<string mnemonic> : Op<Bag_Dialect, mnemonic> {
  let arguments = (ins Variadic<I32>:$items, AnyAttr:$any, ArrayAttr:$tags, I32ElementsAttr:$sizes);
}
def Bag_OpenOp : Bag_Op<"open">;
def Bag_ShutOp : Bag_Op<"shut">;
class ShutIf<dag condition>
    : Pat<(Bag_OpenOp $items, $any, $tags, $sizes), (Bag_ShutOp $items, $any, $tags, $sizes), [condition]>;

// WARN: warning: a condition of the pattern 'OnRange' cannot run
def OnRange : ShutIf<(Constraint<CPred<"$0.size() != 9">> $items)>;
// WARN: warning: a condition of the pattern 'OnAnything' cannot run
def OnAnything : ShutIf<(Constraint<CPred<"!$0.empty()">> $any)>;
def OnArray : ShutIf<(Constraint<CPred<"!$0.empty()">> $tags)>;
def OnElements : ShutIf<(Constraint<CPred<"$0.getNumElements() == 3">> $sizes)>;
def OnAttrType : ShutIf<(F16:$any)>;

// IR: "bag.open"() <{any = 1, tags = [], sizes = dense<1> : tensor<2xi32>}> : () -> ()
// CHECK-NEXT: "bag.open"
// IR: "bag.open"() <{any = 1, tags = [1], sizes = dense<1> : tensor<2xi32>}> : () -> ()
// CHECK-NEXT: "bag.shut"
// IR: "bag.open"() <{any = 1, tags = [], sizes = dense<1> : tensor<3xi32>}> : () -> ()
// CHECK-NEXT: "bag.shut"
// IR: "bag.open"() <{any = 1.0 : f16, tags = [], sizes = dense<1> : tensor<2xi32>}> : () -> ()
// CHECK-NEXT: "bag.shut"

// IR: %z = "bag.wave"() : () -> complex<f32>
// IR: %part = bag.real %z : complex<f32>
// CHECK: "bag.real"(%0) : (complex<f32>) -> f32
def Bag_WaveOp : Op<Bag_Dialect, "wave"> { let results = (outs Complex<F32>:$z); }
def Bag_RealOp : Op<Bag_Dialect, "real", [TypesMatchWith<"it is a part", "z", "part",
    "::llvm::cast<::mlir::ComplexType>($_self).getElementType()">]> {
  let arguments = (ins AnyComplex:$z);
  let results = (outs AnyFloat:$part);
  let assemblyFormat = "$z attr-dict `:` type($z)";
}

// A constant matcher adds nothing to the benefit, so the pattern with the bonus wins.
// IR: %one = arith.constant 1 : i32
// IR: "bag.pick"(%one, %one) : (i32, i32) -> ()
// CHECK: "bag.picked"() <{by = "bonus"}>
def Bag_PickOp : Op<Bag_Dialect, "pick"> { let arguments = (ins I32:$a, I32:$b); }
def Bag_PickedOp : Op<Bag_Dialect, "picked"> { let arguments = (ins StrAttr:$by); }
def : Pat<(Bag_PickOp (ConstantLikeMatcher $a), (ConstantLikeMatcher $b)), (Bag_PickedOp "constants")>;
def : Pat<(Bag_PickOp $a, $b), (Bag_PickedOp "bonus"), [], [], (addBenefit 1)>;
