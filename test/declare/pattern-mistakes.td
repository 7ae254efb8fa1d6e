// A mistake in a pattern is told at its line, in the user's terms.
// DEFINE: %{check} = 2>&1 | FileCheck %s --implicit-check-not=anonymous_ --check-prefix
// DEFINE: %{ir} = echo 'func.func @f(%%a: !p.two) -> !p.two { %%0 = "p.turn"(%%a) : (!p.two) -> !p.two  return %%0 : !p.two }'
// RUN: try() { (echo "#define $1"; cat %s) > $1.td; %{ir} | not toy-opt --load-dialect=$1.td $2 %{check}=$1; }
// RUN: try FRACTION && try NUMBER && try UNNAMED && try LATE && try PART && try REGIONS && try SCOPE && try OPTION
// RUN: try COUNT --lower-to-llvm && try TYPES --lower-to-llvm && try WHOLE --lower-to-llvm && try INVALID --lower-to-llvm
// RUN: try CYCLE --canonicalize
include "arith/Dialect.td"
include "scf/Dialect.td"
include "mlir/Pass/PassBase.td"

def P : Dialect { let name = "p"; }
def Two : TypeDef<P, "Two"> { let mnemonic = "two"; }
class Unary<string name> : Op<P, name, [Pure]> {
  let arguments = (ins Two:$input);
  let results = (outs Two:$result);
}
def TurnOp : Unary<"turn">;
def BackOp : Unary<"back">;
def : LowerType<Two, [I64, F32]>;

#ifdef FRACTION
// FRACTION: error: TableGen has no fractions; write the number as a string, as in "0.5"
def : Pat<(TurnOp $x), (Arith_ConstantOp 0.5)>;
#endif
#ifdef NUMBER
// NUMBER: error: the operand 'rhs' of 'arith.addi' cannot take a bare number; one with the type of '$x' is '(Arith_ConstantOp (splat 1, $x))'
def : Lower<(TurnOp (parts $a, $b)), (parts (Arith_AddIOp $a, 1), $b)>;
#endif
#ifdef UNNAMED
// UNNAMED: error: 'Variadic<...>' is not a name, an op, a constant or a type that can be built
def : Pat<(TurnOp $x), (BackOp $x, (returnType Variadic<I1>))>;
#endif
#ifdef LATE
// LATE: error: '$a' has no value until the program runs, so no constant can be computed from it
def : Lower<(TurnOp (parts $a, $b)), (parts (Arith_ConstantOp (Arith_AddIOp $a, $a)), $b)>;
#endif
#ifdef PART
// PART: error: a part must be one type, such as I64, but 'AnyFloat' allows several
def : LowerType<Two, [AnyFloat]>;
#endif
#ifdef REGIONS
// REGIONS: error: 'p.back' has 0 regions, but the pattern gives 1
def : Pat<(TurnOp $x), (BackOp $x, (region))>;
#endif
#ifdef SCOPE
// SCOPE: error: '$inner' is not bound by the pattern
def : Pattern<(TurnOp $x), [(SCF_ExecuteRegionOp (region (BackOp:$inner $x), (SCF_YieldOp))), (replaceWithValue $inner)]>;
#endif
#ifdef OPTION
// OPTION: error: 'tidy' is only declared, so no code could read an option
def Tidy : GreedyPass<"tidy"> { let options = [Option<"n", "n", "int", "0", "">]; }
#endif
#ifdef COUNT
// COUNT: error: the pattern at COUNT.td:[[@LINE+2]] names 3 parts for a '!p.two', whose parts are 'i64', 'f32'
def : Lower<(TurnOp (parts $a, $b, $c)), (parts $a, $b)>;
#endif
#ifdef TYPES
// TYPES: error: the pattern at TYPES.td:[[@LINE+2]] gives the parts 'f32', 'i64' for a '!p.two', whose parts are 'i64', 'f32'
def : Lower<(TurnOp (parts $a, $b)), (parts $b, $a)>;
#endif
#ifdef WHOLE
// WHOLE: error: the pattern at WHOLE.td:[[@LINE+2]] gives a 'i64' for a '!p.two'
def : Lower<(TurnOp (parts $a, $b)), (replaceWithValue $a)>;
#endif
#ifdef INVALID
// INVALID: error: the pattern at INVALID.td:[[@LINE+2]] builds an invalid op: 'arith.addi' op operand #1
def : Lower<(TurnOp (parts $a, $b)), (parts (Arith_AddIOp $a, $b), $b)>;
#endif
#ifdef CYCLE
// CYCLE: some patterns undo each other
// CYCLE-DAG: pattern There (CYCLE.td:
// CYCLE-DAG: pattern (CYCLE.td:[[@LINE+3]])
def There : Pat<(TurnOp $x), (BackOp $x)>;
def : Pat<(BackOp $x), (TurnOp $x)>;
#endif
