// An op, type or attribute whose format would read back as something else takes another form.
// RUN: toy-opt %S/Inputs/read-back.mlir --load-dialect=%s -o %t
// RUN: FileCheck %S/Inputs/read-back.mlir < %t
// RUN: toy-opt %S/Inputs/read-back.mlir --load-dialect=%s --mlir-print-op-generic -o %t.before
// RUN: toy-opt %t --load-dialect=%s --mlir-print-op-generic | diff %t.before -
include "mlir/IR/OpBase.td"

def Map_Dialect : Dialect { let name = "map"; }
class Map_Op<string mnemonic, dag parts, string format, list<Trait> traits = []>
    : Op<Map_Dialect, mnemonic, traits> {
  let arguments = parts;
  let assemblyFormat = format;
}

def Map_PinOp : Map_Op<"pin", (ins OptionalAttr<I32Attr>:$x, OptionalAttr<I32Attr>:$y),
                       "(`at` $x^)? (`at` $y^)? attr-dict">;
def Map_ZoomOp : Map_Op<"zoom", (ins OptionalAttr<I32Attr>:$level, OptionalAttr<I32Attr>:$speed),
                        "(`to` $level^ `by` $speed)? attr-dict">;
def Map_TouchOp : Map_Op<"touch", (ins Variadic<I32>:$points), "attr-dict $points">;
def Map_ListOp : Map_Op<"list", (ins Variadic<AnyType>:$all), "$all `:` type($all) attr-dict">;
def Map_NameOp : Map_Op<"name", (ins StrAttr:$text), "$text attr-dict">;
def Map_CopyOp : Map_Op<"copy", (ins AnyTensor:$from), "$from attr-dict `:` type($to)",
                        [SameOperandsAndResultType]> {
  let results = (outs AnyTensor:$to);
}
def Map_LayerOp : Map_Op<"layer", (ins), "$body attr-dict", [NoTerminator]> {
  let regions = (region AnyRegion:$body);
}

def Map_Tile : TypeDef<Map_Dialect, "Tile"> {
  let mnemonic = "tile";
  let parameters = (ins "unsigned":$id, DefaultValuedParameter<"unsigned", "4">:$rows,
                        DefaultValuedParameter<"unsigned", "4">:$columns);
  let assemblyFormat = "`<` $id (`,` $rows^)? (`,` $columns^)? `>`";
}
def Map_RouteAttr : AttrDef<Map_Dialect, "Route"> {
  let mnemonic = "route";
  let parameters = (ins ArrayRefParameter<"int64_t">:$stops, "int64_t":$fare);
  let assemblyFormat = "`<` $stops `,` $fare `>`";
}
