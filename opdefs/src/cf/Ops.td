#ifndef CF_OPS_TD
#define CF_OPS_TD

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class CF_Terminator<string mnemonic, list<Trait> traits = []>
    : Op<ControlFlow_Dialect, mnemonic, traits # [BranchOpInterface, Pure, Terminator]>;

def CF_AssertOp : Op<ControlFlow_Dialect, "assert", [MemoryEffects<[MemWrite]>]> {
  let summary = "stop the program unless a condition holds";
  let description = [{
    If `arg` is false, the program reports `msg` and aborts.

    ```mlir
    func.func @check(%fits: i1) {
      cf.assert %fits, "the row does not fit"
      return
    }
    ```
  }];
  let arguments = (ins I1:$arg, StrAttr:$msg);
  let assemblyFormat = "$arg `,` $msg attr-dict";
}

def CF_BranchOp : CF_Terminator<"br"> {
  let summary = "jump to a block";
  let description = [{
    Continues at `dest`, whose arguments receive the operands.

    ```mlir
    func.func @same(%x: f32) -> f32 {
      cf.br ^done(%x : f32)
    ^done(%y: f32):
      return %y : f32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$destOperands);
  let successors = (successor SuccessorWithOperands<"destOperands">:$dest);
  let assemblyFormat = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict";
  let canonicalizers = ["join_successor", "skip_forwarder"];
}

def CF_CondBranchOp : CF_Terminator<"cond_br", [
    AttrSizedOperandSegments, DeclareOpInterfaceMethods<BranchOpInterface>]> {
  let summary = "jump to one of two blocks";
  let description = [{
    Continues at the first block if the condition is true, and else at the second. The optional
    weights say how often each is taken, relative to the other.

    ```mlir
    func.func @pick(%first: i1, %a: i32, %b: i32) -> i32 {
      cf.cond_br %first weights([9, 1]), ^done(%a : i32), ^done(%b : i32)
    ^done(%picked: i32):
      return %picked : i32
    }
    ```
  }];
  let arguments = (ins I1:$condition, Variadic<AnyType>:$trueDestOperands,
                       Variadic<AnyType>:$falseDestOperands,
                       OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
  let successors = (successor SuccessorWithOperands<"trueDestOperands">:$trueDest,
                              SuccessorWithOperands<"falseDestOperands">:$falseDest);
  let assemblyFormat = [{
    $condition (`weights` `(` $branch_weights^ `)`)? `,`
    $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
    $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict
  }];
  let hasVerifier = 1;
  let canonicalizers = [
    "take_constant_side", "canonicalize::skip_forwarders_of", "merge_equal_targets",
    "repeat_decision", "propagate_condition", "take_defined_side"
  ];
}

def CF_SwitchOp : CF_Terminator<"switch", [
    AttrSizedOperandSegments, DeclareOpInterfaceMethods<BranchOpInterface>]> {
  let summary = "jump to the block that an integer selects";
  let description = [{
    Continues at the first case whose value equals `flag`, or at the default if there is none.

    ```mlir
    func.func @price(%size: i8, %small: f32, %large: f32) -> f32 {
      cf.switch %size : i8, [
        default: ^done(%large : f32),
        1: ^done(%small : f32)
      ]
    ^done(%price: f32):
      return %price : f32
    }
    ```
  }];
  let arguments = (ins AnyInteger:$flag, Variadic<AnyType>:$defaultOperands,
                       VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
                       OptionalAttr<AnyIntElementsAttr>:$case_values,
                       DenseI32ArrayAttr:$case_operand_segments);
  let successors = (successor
      SuccessorWithOperands<"defaultOperands">:$defaultDestination,
      VariadicSuccessor<SuccessorWithOperands<"caseOperands">>:$caseDestinations);
  let assemblyFormat = [{
    $flag `:` type($flag) `,` `[` `\n`
    custom<SwitchOpCases>(ref(type($flag)), $defaultDestination, $defaultOperands,
                          type($defaultOperands), $case_values, $caseDestinations, $caseOperands,
                          type($caseOperands))
    `]` attr-dict
  }];
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

#endif
