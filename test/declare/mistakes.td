// Both tools report a mistake at its line. Each RUN line keeps one of the lines marked below.
// RUN: check() { sed "s|^ *//$1 ||" %s > Broken.td; \
// RUN:   not toy-opt /dev/null --load-dialect=Broken.td 2> opt.txt; \
// RUN:   not toy-tblgen Broken.td --gen-dialect-doc 2> tblgen.txt; \
// RUN:   cmp opt.txt tblgen.txt && FileCheck %s --check-prefix=$1 < opt.txt; }
// RUN: check CLASS
// RUN: check FIELD
// RUN: check OPERAND
// RUN: check TYPE
// RUN: check UNBOUND
// RUN: check INCLUDE
// RUN: not toy-opt --load-dialect=Missing.td 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: error: cannot read 'Missing.td'
include "mlir/IR/PatternBase.td"

// INCLUDE: Broken.td:[[@LINE+1]]:{{.*}} error: could not find include file {{.*}} did you mean 'mlir/IR/OpBase.td'?
//INCLUDE include "mlir/IR/OpBas.td"

def Tiny_Dialect : Dialect { let name = "tiny"; }

// CLASS: Broken.td:[[@LINE+1]]:{{.*}} error: {{.*}} did you mean 'Dialect'?
//CLASS def Other : Dialekt;

def Tiny_PairOp : Op<Tiny_Dialect, "pair"> {
  let arguments = (ins AnyType:$left, I32:$right);
  let results = (outs I32:$result);
  // FIELD: Broken.td:[[@LINE+1]]:{{.*}} error: {{.*}} did you mean 'summary'?
  //FIELD let sumary = "pair";
  // OPERAND: Broken.td:[[@LINE+1]]:{{.*}} error: {{.*}}right
  //OPERAND let assemblyFormat = "$left attr-dict `:` type($left)";
  // TYPE: Broken.td:[[@LINE+1]]:{{.*}} error: {{.*}}type{{.*}}left
  //TYPE let assemblyFormat = "$left `,` $right attr-dict";
}

// UNBOUND: Broken.td:[[@LINE+1]]:{{.*}} error: {{.*}}third
//UNBOUND def : Pat<(Tiny_PairOp $first, $second), (replaceWithValue $third)>;
