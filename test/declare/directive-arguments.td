// A shared directive with the wrong arguments is refused when the dialect is loaded.
// RUN: load() { sed "s|@FORMAT@|$1|" %s > Picks.td; toy-opt /dev/null --load-dialect=Picks.td; }
// RUN: refuse() { if load "$1" 2> errors.txt; then false; else FileCheck %s -DTAKES="$2" < errors.txt; fi; }
// RUN: load 'custom<DynamicIndexList>($list, $fixed, $flags)'
// RUN: load 'custom<DynamicIndexList>($list, $fixed, type($list), \\"Paren\\")'
// RUN: refuse 'custom<DynamicIndexList>($list)' "operands and a DenseI64ArrayAttr"
// RUN: refuse 'custom<DynamicIndexList>($fixed, $list)' "operands and a DenseI64ArrayAttr"
// RUN: refuse 'custom<DynamicIndexList>($list, $flags)' "operands and a DenseI64ArrayAttr"
// RUN: refuse 'custom<DimensionList>($fixed, $list)' "a DenseI64ArrayAttr"
// RUN: refuse 'custom<AffineMapOfOperands>($list, $fixed)' "operands and an AffineMapAttr"
// RUN: refuse 'custom<DimsAndSymbols>($list)' "operands, and then more operands"
// RUN: refuse 'custom<SameOrFunctionalType>() $list' "a 'type(...)' for each operand and one for the result"
// RUN: refuse 'custom<EitherKeyword>($fixed) $list' "a BoolAttr and a string for each of its values"
// RUN: refuse 'custom<OptionalArrowTypeList>($list)' "one 'type(...)'"
// RUN: refuse 'custom<SwitchCases>($fixed, $list)' "a DenseI64ArrayAttr and regions"
include "mlir/IR/OpBase.td"

def Picks_Dialect : Dialect { let name = "picks"; }

def Picks_AtOp : Op<Picks_Dialect, "at"> {
  let arguments = (ins Variadic<Index>:$list, DenseI64ArrayAttr:$fixed, DenseBoolArrayAttr:$flags);
  // CHECK: Picks.td:[[@LINE+1]]:{{.*}} error: 'custom<{{.*}}>' in the format of 'picks.at' takes [[TAKES]]
  let assemblyFormat = "@FORMAT@ attr-dict";
}
