include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"

def Drill_Dialect : Dialect { let name = "drill"; }

def Drill_YieldOp : Op<Drill_Dialect, "yield", [ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
}
def Drill_RepeatOp : Op<Drill_Dialect, "repeat", [CountedLoop]> {
  let arguments = (ins Variadic<AnyType>:$inits);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$body);
}
def Drill_EitherOp : Op<Drill_Dialect, "either", [RunsOneRegion]> {
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region AnyRegion:$first, AnyRegion:$second);
}
def Drill_UseOp : Op<Drill_Dialect, "use", [RefersTo<"cell", "memref.global", "type">]> {
  let arguments = (ins FlatSymbolRefAttr:$cell);
  let results = (outs AnyType:$buffer);
}
def Drill_TapOp : Op<Drill_Dialect, "tap", [
    Requires<"cannot tap a '${on}' ${times} times for ${nobody}", TypeIsPred<"on", AnyInteger>>]> {
  let arguments = (ins AnyType:$on, I32Attr:$times);
}
def Drill_RoutineOp : Op<Drill_Dialect, "routine", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       StrAttr:$linkage);
  let regions = (region AnyRegion:$body);
}
