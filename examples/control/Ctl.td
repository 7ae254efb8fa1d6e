// Control flow as scripting languages have it: a counted repeat, and `and` and `or` that stop early.
include "arith/Dialect.td"
include "scf/Dialect.td"
include "mlir/Pass/PassBase.td"

def Ctl_Dialect : Dialect { let name = "ctl"; let traits = [Inlinable]; }

def Ctl_YieldOp : Op<Ctl_Dialect, "yield", [Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

class Ctl_RegionOp<string mnemonic, list<Trait> traits = []>
    : Op<Ctl_Dialect, mnemonic, traits # [RecursiveMemoryEffects,
                                          SingleBlockImplicitTerminator<"ctl.yield">]> {
  let regions = (region SizedRegion<1>:$body);
}

// Runs the body so many times. It takes the values, and yields those for the next time.
def Ctl_RepeatOp : Ctl_RegionOp<"repeat",
    [RangedTypesMatchWith<"the results are like the values", "values", "results", "$_self">]> {
  let arguments = (ins Index:$count, Variadic<AnyType>:$values);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = "$count (`from` $values^ `:` type($values))? $body attr-dict";
}

// The body gives the right operand, and runs only if the left one does not settle the result.
class Ctl_LogicOp<string mnemonic> : Ctl_RegionOp<mnemonic, [NoRegionArguments]> {
  let arguments = (ins I1:$lhs);
  let results = (outs I1:$result);
  let assemblyFormat = "$lhs $body attr-dict";
}
def Ctl_AndOp : Ctl_LogicOp<"and">;
def Ctl_OrOp : Ctl_LogicOp<"or">;

def Ctl_Never : Pat<(Ctl_RepeatOp IsZero, $values), (replaceWithValue $values)>;
def Ctl_Once : Pat<(Ctl_RepeatOp IsOne, $values, (region $body)), (inline $body, $values)>;
def Ctl_AndFalse : Pat<(Ctl_AndOp IsZero:$lhs), (replaceWithValue $lhs)>;
def Ctl_OrTrue : Pat<(Ctl_OrOp IsOne:$lhs), (replaceWithValue $lhs)>;

def : Lower<(Ctl_RepeatOp $count, $values, (region $body)),
  (SCF_ForOp (Arith_ConstantOp (splat 0, Index)), $count, (Arith_ConstantOp (splat 1, Index)), $values,
    (region (ins Index:$_, (typeOf $values):$carried),
      (SCF_YieldOp (inline $body, $carried))))>;

def : Lower<(Ctl_AndOp $lhs, (region $rhs)),
            (SCF_IfOp $lhs, (region (SCF_YieldOp (inline $rhs))), (region (SCF_YieldOp $lhs)))>;
def : Lower<(Ctl_OrOp $lhs, (region $rhs)),
            (SCF_IfOp $lhs, (region (SCF_YieldOp $lhs)), (region (SCF_YieldOp (inline $rhs))))>;

def CtlToScf : LoweringPass<"ctl-to-scf", Ctl_Dialect>;
