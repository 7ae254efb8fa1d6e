// A shared directive with the wrong arguments is refused when the dialect is loaded.
// RUN: load() { sed "s|@FORMAT@|$1|" %s > Picks.td; toy-opt /dev/null --load-dialect=Picks.td; }
// RUN: refuse() { if load "$1" 2> errors.txt; then false; else FileCheck %s < errors.txt; fi; }
// RUN: load 'custom<DynamicIndexList>($list, $fixed, $flags)'
// RUN: load 'custom<DynamicIndexList>($list, $fixed, type($list), \\"Paren\\")'
// RUN: refuse 'custom<DynamicIndexList>($list)'
// RUN: refuse 'custom<DynamicIndexList>($fixed, $list)'
// RUN: refuse 'custom<DynamicIndexList>($list, $flags)'
// RUN: refuse 'custom<DimensionList>($fixed, $list)'
// RUN: refuse 'custom<AffineMapOfOperands>($list, $fixed)'
// RUN: refuse 'custom<DimsAndSymbols>($list)'
// RUN: refuse 'custom<SameOrFunctionalType>() $list'
include "mlir/IR/OpBase.td"

def Picks_Dialect : Dialect { let name = "picks"; }

def Picks_AtOp : Op<Picks_Dialect, "at"> {
  let arguments = (ins Variadic<Index>:$list, DenseI64ArrayAttr:$fixed, DenseBoolArrayAttr:$flags);
  // CHECK: Picks.td:[[@LINE+1]]:{{.*}} error: 'custom<{{.*}}>' in the format of 'picks.at' takes
  let assemblyFormat = "@FORMAT@ attr-dict";
}
