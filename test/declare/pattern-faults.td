// A pattern that cannot match gets a warning when it is loaded. One that cannot build its result fails when it applies.
// DEFINE: %{ir} = sed -n 's|^// IR: ||p' %s
// RUN: choose() { (echo "#define $1"; cat %s) > $1.td; }
// RUN: load() { choose $1; toy-opt /dev/null --load-dialect=$1.td 2>&1 | FileCheck %s --check-prefix=$1; }
// RUN: try() { choose $1; %{ir} | not toy-opt --load-dialect=$1.td $2 2>&1 | FileCheck %s --check-prefix=$1; }
// RUN: load LITERAL && load TRAILING && load OPTIONAL && load NEVER
// RUN: try SPLAT --canonicalize && try BLOCKS --canonicalize && try ARGUMENTS --canonicalize
// RUN: try TYPES --canonicalize && try VALUES --canonicalize && try PARTS --lower-to-llvm && try LOOP --lower-to-llvm
include "arith/Dialect.td"

def P : Dialect { let name = "p"; }
def OneOp : Op<P, "one"> {
  let arguments = (ins I64:$input, Optional<I64>:$extra);
  let results = (outs I64:$result);
}
def ManyOp : Op<P, "many"> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
}
def ScopeOp : Op<P, "scope"> {
  let arguments = (ins I64:$input);
  let regions = (region AnyRegion:$body);
}

// IR: func.func @f(%x: i64) {
// IR:   %0 = "p.one"(%x) : (i64) -> i64
// IR:   %1 = "p.many"(%x, %x) : (i64, i64) -> i64
// IR:   "p.scope"(%x) ({ ^bb0(%y: f32): ub.unreachable }) : (i64) -> ()
// IR:   "p.scope"(%x) ({}) : (i64) -> ()
// IR:   return
// IR: }

#ifdef LITERAL
// LITERAL: warning: the pattern cannot build its result: '{{.*}}' cannot be read:
def : Pat<(OneOp $x, $_), (Arith_ConstantOp ConstantAttr<AnyAttr, "[1">)>;
#endif
#ifdef TRAILING
// TRAILING: warning: {{.*}} cannot be read: found trailing characters: '2
def : Pat<(Arith_ConstantOp ConstantAttr<AnyAttr, "1 2">), (Arith_ConstantOp (splat 1, I64))>;
#endif
#ifdef OPTIONAL
// OPTIONAL: warning: the pattern can never match: 'extra' of 'p.one' is one value at most
def : Pat<(OneOp $x, (variadic $a, $b)), (replaceWithValue $x)>;
#endif
#ifdef NEVER
// NEVER: warning: the pattern can never match: a condition is always false
def : Pat<(OneOp $x, $_), (replaceWithValue $x), [(Constraint<Or<[]>> $x)]>;
#endif
#ifdef SPLAT
// SPLAT: error: {{.*}} needs the constant 0.5, which 'i64' does not have
def : Pat<(OneOp $x, $_), (Arith_AddIOp (Arith_MulIOp:$square $x, $x), (Arith_ConstantOp (splat "0.5", $square)))>;
#endif
#ifdef BLOCKS
// BLOCKS: error: {{.*}} can inline only a region of one block
def : Pattern<(ScopeOp $x, (region $body)), [(inline $body, (Arith_ConstantOp (splat 1, F32)))]>;
#endif
#ifdef ARGUMENTS
// ARGUMENTS: error: {{.*}} passes ('i64') to a region that takes ('f32')
def : Pattern<(ScopeOp $x, (region $body)), [(inline $body, $x)]>;
#endif
#ifdef TYPES
// TYPES: error: {{.*}} needs one type, and has 2
def : Pat<(ManyOp $all), (Arith_ConstantOp (splat 1, $all))>;
#endif
#ifdef VALUES
// VALUES: error: 'p.many' op cannot be replaced by the 2 values of the pattern at VALUES.td:[[@LINE+2]]
def : Pat<(ManyOp $all), (replaceWithValue $all)>;
#endif
#ifdef PARTS
// PARTS: error: {{.*}} names 2 parts for a 'i64', which no 'LowerType' lowers
def : Lower<(OneOp (parts $a, $b), $_), (replaceWithValue $a)>;
#endif
#ifdef LOOP
// LOOP: error: 'p.one' op is still not legal after {{[0-9]+}} patterns, which probably form a cycle
def : Lower<(OneOp $x, $_), (OneOp $x, (variadic))>;
#endif
