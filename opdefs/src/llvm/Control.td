// Terminators.

def LLVM_BrOp : LLVM_Op<"br", [Pure, Terminator]> {
  let summary = "jump to a block";
  let description = [{
    The operands become the block's arguments.

    ```mlir
    llvm.func @example(%a: i32) -> i32 {
      llvm.br ^next(%a : i32)
    ^next(%b: i32):
      llvm.return %b : i32
    }
    ```
  }];
  let arguments = !con((ins Variadic<LLVM_Type>:$destOperands),
                       LLVM_Kept<["loop_annotation"]>.arguments);
  let successors = (successor SuccessorWithOperands<"destOperands">:$dest);
  let assemblyFormat = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict";
}

def LLVM_CondBrOp : LLVM_Op<"cond_br", [
    AttrSizedOperandSegments, DeclareOpInterfaceMethods<BranchOpInterface>, Pure, Terminator]> {
  let summary = "jump to one of two blocks";
  let description = [{
    Takes the first if the condition holds. Weights say how often each is expected to be taken.

    ```mlir
    llvm.func @example(%c: i1, %a: i32, %b: i32) -> i32 {
      llvm.cond_br %c, ^done(%a : i32), ^done(%b : i32)
    ^done(%chosen: i32):
      llvm.return %chosen : i32
    }
    ```
  }];
  let arguments = !con((ins I1:$condition, Variadic<LLVM_Type>:$trueDestOperands,
                            Variadic<LLVM_Type>:$falseDestOperands,
                            OptionalAttr<DenseI32ArrayAttr>:$branch_weights),
                       LLVM_Kept<["loop_annotation"]>.arguments);
  let successors = (successor SuccessorWithOperands<"trueDestOperands">:$trueDest,
                              SuccessorWithOperands<"falseDestOperands">:$falseDest);
  let assemblyFormat = [{
    $condition (`weights` `(` $branch_weights^ `)`)? `,`
    $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
    $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict
  }];
  let verifier = "verify::branch_weights(ir, *op, op.branch_weights(ir))";
}

def LLVM_SwitchOp : LLVM_Op<"switch", [AttrSizedOperandSegments, Pure, Terminator]> {
  let summary = "jump chosen by an integer";
  let description = [{
    The block before the list is taken if no case has the value.

    ```mlir
    llvm.func @example(%key: i32, %a: f32, %b: f32) -> f32 {
      llvm.switch %key : i32, ^done(%a : f32) [
        7: ^done(%b : f32)
      ]
    ^done(%chosen: f32):
      llvm.return %chosen : f32
    }
    ```
  }];
  let arguments = (ins AnySignlessInteger:$value, Variadic<AnyType>:$defaultOperands,
                       VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
                       OptionalAttr<AnyIntElementsAttr>:$case_values,
                       DenseI32ArrayAttr:$case_operand_segments,
                       OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
  let successors = (successor
      SuccessorWithOperands<"defaultOperands">:$defaultDestination,
      VariadicSuccessor<SuccessorWithOperands<"caseOperands">>:$caseDestinations);
  let assemblyFormat = [{
    $value `:` type($value) `,`
    $defaultDestination (`(` $defaultOperands^ `:` type($defaultOperands) `)`)?
    custom<Cases>(ref(type($value)), $case_values, $caseDestinations, $caseOperands,
                  type($caseOperands))
    attr-dict
  }];
  let hasVerifier = 1;
}

def LLVM_ReturnOp : LLVM_Op<"return", [Pure, ReturnLike, Terminator]> {
  let summary = "end of a function or of a global's initializer";
  let description = [{
    It has an operand unless the function's result is void.

    ```mlir
    llvm.func @example(%a: i32) -> i32 {
      llvm.return %a : i32
    }
    ```
  }];
  let arguments = (ins Optional<LLVM_Type>:$arg);
  let assemblyFormat = "attr-dict ($arg^ `:` type($arg))?";
  let hasVerifier = 1;
}

def LLVM_UnreachableOp : LLVM_Op<"unreachable", [Terminator]> {
  let summary = "place that control never reaches";
  let description = [{
    It usually follows a call that does not return.

    ```mlir
    llvm.func @example() {
      llvm.unreachable
    }
    ```
  }];
  let assemblyFormat = "attr-dict";
}
