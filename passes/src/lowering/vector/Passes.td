include "mlir/Pass/PassBase.td"
include "scf/Dialect.td"
include "vector/Base.td"

def LowerVectorMultiReduction : Pass<"lower-vector-multi-reduction"> {
  let summary = "Turn vector.multi_reduction into element-wise ops and vector.reduction";
  let options = [Option<"lowering_strategy", "lowering-strategy", "String", "",
                        "Has no effect: the elements are always combined in row-major order">];
}

def ConvertVectorToScf : Pass<"convert-vector-to-scf"> {
  let summary = "Turn transfers on memrefs into loads and stores of rows, and print vectors element by element";
  let description = "A row that is not contiguous in memory is moved one element at a time, each under an `scf.if` if need be.";
  let options = [Option<"full_unroll", "full-unroll", "bool", "false", "Has no effect: the rows are always unrolled">];
}

def LowerVector : Pass<"lower-vector">, Lowers<Vector_Dialect, [SCF_Dialect]> {
  let summary = "Leave only those vector ops that a machine has, as the way down does";
  let description = [{
    What remains moves elements or works on one row: loads and stores, `vector.reduction`, `vector.fma` and the printing
    of scalars. An op is taken apart into 65,536 pieces at most.
  }];
}

def ConvertVectorToLlvm : Pass<"convert-vector-to-llvm"> {
  let summary = "Lower the vector dialect to the llvm dialect";
  let description = [{
    It does the work of `lower-vector` first. A vector of several dimensions becomes an array of rows, so only its last
    dimension may be scalable.
  }];
}

def LowerVectorMask : Pass<"lower-vector-mask"> {
  let summary = "Take transfers and gathers out of vector.mask, and give them the mask as an operand";
}
