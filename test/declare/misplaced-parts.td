// A mistake in a pattern, a format or a declaration is told at the part at fault.
// RUN: try() { for name; do (echo "#define $name"; cat %s) > C.td; \
// RUN:   not toy-opt /dev/null --load-dialect=C.td 2>&1 | FileCheck %s --check-prefix=$name || return; done; }
// RUN: try TOO_MANY TOO_FEW ATTRIBUTE VALUE ARGUMENTS BOTH NO_OP VARIADIC
// RUN: try MATCH CONSTANT CONDITION RESULTS STRING DICTIONARY CLAUSE CUSTOM
// RUN: try REF EARLY PARAMETERS SYNTAX CASES SIZES FIRST
include "mlir/IR/PatternBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def P : Dialect { let name = "p"; }
def One : Op<P, "one"> { let arguments = (ins I32:$x); let results = (outs I32:$r); }
def Add : Op<P, "add"> { let arguments = (ins I32:$x, I32Attr:$n); let results = (outs I32:$r); }
def Two : Op<P, "two"> { let arguments = (ins I32:$x); let results = (outs I32:$a, I32:$b); }
class Spelled<string format> : Op<P, "spelled"> {
  let arguments = (ins Optional<I32>:$x);
  let assemblyFormat = format;
}
class Box<string format> : TypeDef<P, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "int":$n);
  let assemblyFormat = format;
}

#ifdef TOO_MANY
// TOO_MANY: C.td:[[@LINE+2]]:21: error: this gives 2 values, but only 1 of the root's results are left to replace
def : Pat<(One $x), (Two $x)>;
#endif
#ifdef TOO_FEW
// TOO_FEW: C.td:[[@LINE+2]]:1: error: the pattern leaves 1 of the root's results without a replacement
def : Pat<(Two $x), (replaceWithValue $x)>;
#endif
#ifdef ATTRIBUTE
// ATTRIBUTE: C.td:[[@LINE+2]]:25: error: an attribute cannot replace a result; build a constant op from it
def : Pat<(Add $x, $n), (replaceWithValue $n)>;
#endif
#ifdef VALUE
// VALUE: C.td:[[@LINE+2]]:30: error: the attribute 'n' of 'p.add' cannot take a value
def : Pat<(One $x), (Add $x, $x)>;
#endif
#ifdef ARGUMENTS
// ARGUMENTS: C.td:[[@LINE+2]]:11: error: 'p.add' has 2 arguments ($x, $n), but the pattern gives 1
def : Pat<(Add $x), (One $x)>;
#endif
#ifdef BOTH
// BOTH: C.td:[[@LINE+2]]:20: error: '$x' stands for both a value and an attribute
def : Pat<(Add $x, $x), (One $x)>;
#endif
#ifdef NO_OP
// NO_OP: C.td:[[@LINE+2]]:11: error: expected an op here, but found 'I32'
def : Pat<(I32 $x), (One $x)>;
#endif
#ifdef VARIADIC
// VARIADIC: C.td:[[@LINE+2]]:16: error: 'variadic' stands for an operand that is not variadic
def : Pat<(One (variadic $x)), (One $x)>;
#endif
#ifdef MATCH
// MATCH: C.td:[[@LINE+2]]:16: error: 'I32Attr' cannot match an operand
def : Pat<(One I32Attr:$x), (One $x)>;
#endif
#ifdef CONSTANT
// CONSTANT: C.td:[[@LINE+2]]:30: error: bad constant for 'n': 'many' is not an integer
def : Pat<(One $x), (Add $x, ConstantAttr<I32Attr, "many">)>;
#endif
#ifdef CONDITION
// CONDITION: C.td:[[@LINE+2]]:32: error: 'One' is not a constraint
def : Pat<(One $x), (One $x), [(One $x)]>;
#endif
#ifdef RESULTS
// RESULTS: C.td:[[@LINE+2]]:18: error: 'results' can only be used inside 'type'; write 'type(results)'
def S : Spelled<"results attr-dict">;
#endif
#ifdef STRING
// STRING: C.td:[[@LINE+2]]:19: error: a string can only be an argument of a custom directive; a literal goes in backticks
def S : Spelled<[{"x" attr-dict}]>;
#endif
#ifdef DICTIONARY
// DICTIONARY: C.td:[[@LINE+2]]:23: error: a dictionary cannot be in an optional group or a clause
def S : Spelled<"($x^ attr-dict)?">;
#endif
#ifdef CLAUSE
// CLAUSE: C.td:[[@LINE+2]]:25: error: a clause of an 'oilist' must start with a literal
def S : Spelled<"oilist($x) attr-dict">;
#endif
#ifdef CUSTOM
// CUSTOM: C.td:[[@LINE+2]]:25: error: expected the name of the custom directive
def S : Spelled<"custom<>($x) attr-dict">;
#endif
#ifdef REF
// REF: C.td:[[@LINE+2]]:18: error: 'ref' can only be an argument of a custom directive
def B : Box<"`<` ref($n) `>`">;
#endif
#ifdef EARLY
// EARLY: C.td:[[@LINE+2]]:27: error: parameter 'n' must be written before 'ref' refers to it
def B : Box<"custom<Size>(ref($n)) $n">;
#endif
#ifdef PARAMETERS
// PARAMETERS: C.td:[[@LINE+2]]:53: error: '!p.box' has two parameters named 'n'
def B : Box<"$n"> { let parameters = (ins "int":$n, "int":$n); }
#endif
#ifdef SYNTAX
// SYNTAX: C.td:[[@LINE+2]]:5: error: '!p.box' has both an 'assemblyFormat' and custom syntax
def B : Box<"$n"> { let hasCustomAssemblyFormat = 1; }
#endif
#ifdef CASES
// CASES: C.td:[[@LINE+2]]:5: error: the enum 'E' has two cases named 'A'
def E : I32EnumAttr<"E", "", [I32EnumAttrCase<"A", 0>, I32EnumAttrCase<"A", 1, "b">]>;
#endif
#ifdef SIZES
// SIZES: C.td:[[@LINE+2]]:5: error: 'p.s' cannot have both AttrSizedOperandSegments and SameVariadicOperandSize
def S : Op<P, "s", [AttrSizedOperandSegments, SameVariadicOperandSize]> { let arguments = (ins Variadic<I32>:$a, Variadic<I32>:$b); }
#endif
#ifdef FIRST
// FIRST: C.td:[[@LINE+2]]:5: error: 'p.s' has the trait FirstAttrDerivedResultType but no attribute
def S : Op<P, "s", [FirstAttrDerivedResultType]> { let results = (outs AnyType:$r); }
#endif
