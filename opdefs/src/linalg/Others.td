// The ops of the dialect that are not one nest of loops.
#ifndef LINALG_OTHERS_TD
#define LINALG_OTHERS_TD

include "linalg/Base.td"

// The dimensions that are cut into tiles, the size of each tile, and the order of the outer dimensions.
defvar Linalg_Tiles = (ins DefaultValuedOptionalAttr<DenseI64ArrayAttr, "array<i64>">:$outer_dims_perm,
    DenseI64ArrayAttr:$inner_dims_pos, Variadic<Index>:$inner_tiles, DenseI64ArrayAttr:$static_inner_tiles);

class Linalg_RelayoutOp<string mnemonic, string extraFormat, list<Trait> traits = []>
    : Linalg_Op<mnemonic, traits # [NoMemoryEffect, HasDestination<"dest">,
                                    DeclareOpInterfaceMethods<BufferizableOpInterface>,
                                    TypesMatchWith<"result type matches type of dest", "dest", "result", "$_self">]> {
  let results = (outs AnyRankedTensor:$result);
  let resultName = mnemonic;
  let assemblyFormat = "$source " # extraFormat # [{
    (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
    `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles)
    `into` $dest attr-dict `:` type($source) `->` type($dest)
  }];
  let hasVerifier = 1;
  let folder = "canonicalize::fold_relayout(ir, *op)";
  let canonicalizers = ["canonicalize::sharpen_relayout"];
}

def Linalg_PackOp : Linalg_RelayoutOp<"pack", "(`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?",
                                      [AttrSizedOperandSegments]>,
    Ops_Described<"tensor cut into tiles", [{
    The result has a dimension that counts tiles for each of the source's, and then the dimensions of one tile.
    `padding_value` fills what is left of the last tiles; without it, they must be full.}],
        "%t: tensor<8x6xf32>, %tiles: tensor<2x3x4x2xf32>",
        "%0 = linalg.pack %t inner_dims_pos = [0, 1] inner_tiles = [4, 2] into %tiles : tensor<8x6xf32> -> tensor<2x3x4x2xf32>"> {
  let arguments = !con((ins AnyRankedTensor:$source, AnyRankedTensor:$dest, Optional<AnyType>:$padding_value), Linalg_Tiles);
  let canonicalizers = ["fill_tiles", "drop_padding", "canonicalize::sharpen_relayout"];
}

def Linalg_UnPackOp : Linalg_RelayoutOp<"unpack", "">,
    Ops_Described<"tiles put together", "The reverse of `linalg.pack`. It drops any padding.",
        "%tiles: tensor<2x4xf32>, %t: tensor<7xf32>",
        "%0 = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<7xf32>"> {
  let arguments = !con((ins AnyRankedTensor:$source, AnyRankedTensor:$dest), Linalg_Tiles);
}

def Linalg_SoftmaxOp : Linalg_Op<"softmax", [Bufferizes<"output">, HasDestination<"output">,
        DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
        Ops_SameElements<"input and output have same element type", ["input", "output"]>]>,
    Ops_Described<"scores as probabilities", "Along one dimension, each element's exponential over the sum of them all.",
        "%a: memref<4x8xf32>, %b: memref<4x8xf32>",
        "linalg.softmax dimension(1) ins(%a : memref<4x8xf32>) outs(%b : memref<4x8xf32>)"> {
  let arguments = (ins AnyShaped:$input, AnyShaped:$output, I64Attr:$dimension);
  let results = (outs Variadic<AnyRankedTensor>:$result);
  let assemblyFormat = [{
    attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)`
    `outs` `(` $output `:` type($output) `)` (`->` type($result)^)?
  }];
  let hasVerifier = 1;
}

def Linalg_WinogradConv2DFmr : Linalg_Enum<"WinogradConv2DFmr",
    "`F_m_r`: each tile gives `m` outputs for a filter of size `r`.", ["F_2_3", "F_4_3", "F_2_5"]>;

class Linalg_WinogradOp<string step, string meaning, int fromRank, int toRank, string from, string to>
    : Linalg_Op<"winograd_" # step # "_transform", [AllElementTypesMatch<["input", "output"]>, AllTypesMatch<["output", "result"]>]>,
      Ops_Described<"step of Winograd's convolution", meaning, "%a: " # from # ", %b: " # to,
          "%0 = linalg.winograd_" # step # "_transform fmr(F_2_3) ins(%a : " # from # ")\n    outs(%b : " # to # ") -> " # to> {
  let arguments = (ins TensorRankOf<[AnyType], [fromRank]>:$input, TensorRankOf<[AnyType], [toRank]>:$output,
                       Linalg_WinogradConv2DFmr:$fmr);
  let results = (outs TensorRankOf<[AnyType], [toRank]>:$result);
  let assemblyFormat = [{
    attr-dict `fmr` `(` $fmr `)` `ins` `(` $input `:` type($input) `)` `outs` `(` $output `:` type($output) `)`
    `->` type($result)
  }];
  let hasVerifier = 1;
}

def Linalg_WinogradFilterTransformOp : Linalg_WinogradOp<"filter",
    "Turns a filter with the dimensions `fhwc` into one with `hwcf`, whose `h` and `w` are those of a tile.",
    4, 4, "tensor<2x3x3x5xf32>", "tensor<4x4x5x2xf32>">;
def Linalg_WinogradInputTransformOp : Linalg_WinogradOp<"input",
    "Turns an image with the dimensions `nhwc` into tiles: two dimensions within one, two that count them, `n` and `c`.",
    4, 6, "tensor<1x6x6x5xf32>", "tensor<4x4x2x2x1x5xf32>">;
def Linalg_WinogradOutputTransformOp : Linalg_WinogradOp<"output",
    "Turns the products of tiles back into an image, and adds that to the output.",
    6, 4, "tensor<4x4x2x2x1x2xf32>", "tensor<1x4x4x2xf32>">;

#endif
