// Toy's canonicalizations.
#ifndef TOY_CANONICALIZE_TD
#define TOY_CANONICALIZE_TD

include "toy/Tensors.td"

// The users of a Toy op accept whatever more or less is known of its shape.
def Toy_TransposeTwice : Pat<(Toy_TransposeOp (Toy_TransposeOp $x)), (replaceWithValue $x)>;

// Filling a shape with a scalar is not the same as reshaping one element, so the middle step stays
// if it has rank 0.
def Toy_ReshapeTwice : Pat<(Toy_ReshapeOp (Toy_ReshapeOp:$middle $x)), (Toy_ReshapeOp $x),
                           [(Constraint<Neg<ExactlyPred<"Rank", 0>>> $middle)]>;

def Toy_ReshapeToSame : Pat<(Toy_ReshapeOp:$result $x), (replaceWithValue $x),
                            [(HaveSameType $result, $x)]>;

def Toy_CanReshape : Constraint<CPred<"reshaped(ir, $0, $1.ty(ir)).is_some()">>;
def Toy_Reshaped : NativeCodeCall<"reshaped(builder, $0, $1.ty(builder))">;
def Toy_ReshapeConstant : Pat<(Toy_ReshapeOp:$result (Toy_ConstantOp $value)),
                              (Toy_ConstantOp (Toy_Reshaped $value, $result)),
                              [(Toy_CanReshape $value, $result)]>;

#endif
