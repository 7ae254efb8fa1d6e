// Arithmetic on indices.
#ifndef AFFINE_INDEX_TD
#define AFFINE_INDEX_TD

include "affine/Base.td"

def AffineApplyOp : Affine_MapOp<"apply", AffineMaps<"map">,
                                 [NoMemoryEffect, Affine_MayDivide, AffineIndexOpTrait]> {
  let summary = "the value of an affine expression";
  let description = [{
    Applies a map of one result to dimensions, in round brackets, and symbols, in square ones.

    ```mlir
    func.func @offset(%row: index, %column: index) -> index {
      %offset = affine.apply affine_map<(d0)[s0] -> (d0 * 8 + s0)>(%row)[%column]
      return %offset : index
    }
    ```
  }];
  let arguments = (ins AffineMapAttr:$map, Variadic<Index>:$mapOperands);
  let results = (outs Index);
  let assemblyFormat = "$map `` custom<DimsAndSymbols>($mapOperands, ref($map)) attr-dict";
  let hasVerifier = 1;
  let hasFolder = 1;
  let canonicalizer = "fold::simplify_map(builder, *op)";
}

class Affine_ExtremumOp<string mnemonic, string extreme, string adjective>
    : Affine_Op<mnemonic, [NoMemoryEffect, Affine_MayDivide]> {
  let summary = "the " # adjective # " result of an affine map";
  let description = [{
    Applies a map to dimensions and symbols, and gives the }] # adjective # [{ of its results.

    ```mlir
    func.func @clamp(%i: index, %n: index) -> index {
      %clamped = affine.}] # mnemonic # [{ affine_map<(d0)[s0] -> (s0 - d0, 16)>(%i)[%n]
      return %clamped : index
    }
    ```
  }];
  AffineMaps maps = AffineMaps<"map">;
  let arguments = (ins AffineMapAttr:$map, Variadic<Index>:$mapOperands);
  let results = (outs Index);
  let assemblyFormat = [{
    $map `` custom<DimsAndSymbols>($mapOperands, ref($map), "Unchecked") attr-dict
  }];
  let verifier = "verify::extremum(ir, *op)";
  let folder = "fold::fold_extremum(ir, *op, constants, fold::Extreme::" # extreme # ")";
  let canonicalizer = "fold::simplify_extremum(builder, *op)";
}

def AffineMinOp : Affine_ExtremumOp<"min", "Least", "least">;
def AffineMaxOp : Affine_ExtremumOp<"max", "Greatest", "greatest">;

class Affine_BasisOp<string mnemonic, list<Trait> traits = []>
    : Affine_Op<mnemonic, !listconcat(traits, [NoMemoryEffect, AffineIndexOpTrait])> {
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def AffineDelinearizeIndexOp : Affine_BasisOp<"delinearize_index", [
    DeclareOpInterfaceMethods<ConditionallySpeculatable>]> {
  let summary = "splits an index into digits";
  let description = [{
    Writes an index in the mixed radix that the basis gives, most significant digit first. The sizes
    must be positive. The first digit's size may be left out; if given, it is a promise that the digit
    is below it.

    ```mlir
    func.func @clock(%seconds: index) -> (index, index, index) {
      %time:3 = affine.delinearize_index %seconds into (60, 60) : index, index, index
      return %time#0, %time#1, %time#2 : index, index, index
    }
    ```
  }];
  let arguments = (ins Index:$linear_index, Variadic<Index>:$dynamic_basis,
                       DenseI64ArrayAttr:$static_basis);
  let results = (outs Variadic<Index>:$multi_index);
  let assemblyFormat = [{
    $linear_index `into` custom<DynamicIndexList>($dynamic_basis, $static_basis, "Paren")
    attr-dict `:` type($multi_index)
  }];
}

def AffineLinearizeIndexOp
    : Affine_BasisOp<"linearize_index", [AlwaysSpeculatable, AttrSizedOperandSegments]> {
  let summary = "joins digits into an index";
  let description = [{
    Multiplies each digit by the sizes that follow its own in the basis, and adds them up. The first
    digit's size may be left out. `disjoint` promises that each digit is at least 0 and below its size.

    ```mlir
    func.func @offset(%row: index, %column: index, %width: index) -> index {
      %offset = affine.linearize_index disjoint [%row, %column] by (4, %width) : index
      return %offset : index
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$multi_index, Variadic<Index>:$dynamic_basis,
                       DenseI64ArrayAttr:$static_basis, UnitProp:$disjoint);
  let results = (outs Index:$linear_index);
  let assemblyFormat = [{
    (`disjoint` $disjoint^)? ` ` `[` $multi_index `]`
    `by` custom<DynamicIndexList>($dynamic_basis, $static_basis, "Paren")
    attr-dict `:` type($linear_index)
  }];
}

#endif
