// What the ops of the tensor dialect gain where a linalg op makes their operand.
#ifndef LINALG_CANONICALIZE_TD
#define LINALG_CANONICALIZE_TD

include "linalg/Base.td"
include "mlir/IR/PatternBase.td"
include "tensor/Dialect.td"

def Linalg_IsFilled : Constraint<CPred<"canonicalize::filler(ir, $0).is_some()">>;
def Linalg_Filler : NativeCodeCall<"canonicalize::filler(builder, $0).unwrap_or($0)">;
def Linalg_ElementOfFill : Pat<(Tensor_ExtractOp $tensor, $_), (Linalg_Filler $tensor), [(Linalg_IsFilled $tensor)]>;

def Linalg_FillReshaped : NativeCodeCall<"canonicalize::fill_reshaped(builder, $0)">;
def Linalg_CollapseOfFill
    : Pat<(Tensor_CollapseShapeOp:$result $tensor, $_), (Linalg_FillReshaped $result), [(Linalg_IsFilled $tensor)]>;
def Linalg_ExpansionOfFill
    : Pat<(Tensor_ExpandShapeOp:$result $tensor, $_, $_, $_), (Linalg_FillReshaped $result), [(Linalg_IsFilled $tensor)]>;

def Linalg_PadsWithFiller : Constraint<CPred<"canonicalize::pads_with_filler(ir, $0)">>;
def Linalg_FillPadded : NativeCodeCall<"canonicalize::fill_padded(builder, $0, $1)">;
def Linalg_PadOfFill : Pat<(Tensor_PadOp:$result $tensor, $_, $_, $_, $_, $_), (Linalg_FillPadded $result, $tensor),
                           [(Linalg_PadsWithFiller $result)]>;

def Linalg_CanTakeCast : Constraint<CPred<"canonicalize::sharpened_shapes(ir, $0).is_some()">>;
def Linalg_TakeCast : NativeCodeCall<"canonicalize::take_cast(builder, $0)">;
def Linalg_CastOfResult : Pat<(Tensor_CastOp:$cast $_), (Linalg_TakeCast $cast), [(Linalg_CanTakeCast $cast)]>;

#endif
