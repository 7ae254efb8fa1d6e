include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Props_Dialect : Dialect { let name = "props"; }

def Props_Colour : I32Enum<"Colour", "colour", [I32EnumCase<"red", 0>, I32EnumCase<"blue", 9>]>;

def Props_Box : AttrDef<Props_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Attribute":$held);
  let assemblyFormat = "`<` $held `>`";
}

def Props_AllOp : Op<Props_Dialect, "all", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$left, Variadic<I32>:$right,
                       I32Prop:$number, BoolProp:$truth, StringProp:$text, UnitProp:$flag,
                       EnumProp<Props_Colour>:$colour, OptionalProp<I64Prop>:$maybe,
                       ArrayProp<StringProp>:$words, IntArrayProp<I32Prop>:$sizes,
                       OptionalAttr<I8Attr>:$z, AnyAttr:$a);
}

def Props_OwnOp : Op<Props_Dialect, "own"> {
  let arguments = (ins Property<"Mine">:$mine);
}
