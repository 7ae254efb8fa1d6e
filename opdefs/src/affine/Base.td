// What the ops of the `affine` dialect have in common.
#ifndef AFFINE_BASE_TD
#define AFFINE_BASE_TD

include "memref/Interfaces.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Affine_Dialect : Dialect {
  let name = "affine";
  let summary = "Loops and memory accesses that can be analysed exactly";
  let description = [{
    Bounds, conditions and subscripts are affine maps applied to *dimensions* and *symbols*. A symbol
    keeps its value throughout a function: it is defined at the top level, or computed from constants
    and other symbols by pure ops. A dimension is a symbol, an induction variable of an affine loop,
    or what `affine.apply`, `affine.linearize_index` or `affine.delinearize_index` makes of dimensions.
  }];
  let rustPath = "::toy_opdefs::affine";
  let traits = [ExactFormats, Inlinable];
  let initializer = "promotion::attach(context)";
  let materializer = [{ crate::arith::materialize(builder, value, ty) }];
}

class Affine_Op<string mnemonic, list<Trait> traits = []> : Op<Affine_Dialect, mnemonic, traits>;

// The names of an op's maps or sets, separated by spaces. The inputs of the first start at operand
// `start`, and `skip` other operands lie between those of one map and the next.
class AffineMaps<string all, int start = 0, int skip = 0> : Annotation {
  string names = all;
  int first = start;
  int gap = skip;
}

// An op that applies maps or sets to dimensions and symbols.
class Affine_MapOp<string mnemonic, AffineMaps layout, list<Trait> traits = []>
    : Affine_Op<mnemonic,
                !listconcat(traits, [InterfaceModel<ConditionallyInlinable, "roles::MapUser">])> {
  AffineMaps maps = layout;
}

// An op that may run early only if its maps or sets divide by nothing but positive constants.
def Affine_MayDivide : InterfaceModel<ConditionallySpeculatable, "roles::MapUser">;

def AffineIndexOpTrait : NativeOpTrait<"AffineIndexOp"> {
  let description = "An op whose results are dimensions if its operands are.";
}

def AffineAccessOpInterface : OpInterface<"AffineAccessOpInterface"> {
  let description = [{
    A read or a write of a memref at the subscripts that a map gives. If the value is a vector and the
    memref's elements are not, the subscripts are those of the first of several elements.

    The defaults suit an op with the property `map`, whose operands are the stored value if it has no
    result, the memref, and the map's inputs.
  }];
  let methods = [
    InterfaceMethod<"Whether it writes rather than reads.", "bool", "is_write", (ins),
                    [{ op.results(ir).is_empty() }]>,
    InterfaceMethod<"The value that is read or written.", "Value", "value", (ins),
                    [{ op.results(ir).next().unwrap_or_else(|| op.operand(ir, 0)) }]>,
    InterfaceMethod<"The memref.", "Value", "memref", (ins),
                    [{ op.operand(ir, self.is_write(ir).into()) }]>,
    InterfaceMethod<"The map to the subscripts.", "&AffineMap", "map", (ins),
                    [{ slots::map_of(ir, op) }]>,
    InterfaceMethod<"The map's dimensions, then its symbols.", "&[Value]", "map_operands", (ins),
                    [{ &op.operands(ir)[usize::from(self.is_write(ir)) + 1..] }]>
  ];
  let verifier = "::toy_opdefs::affine::verify_access";
}

#endif
