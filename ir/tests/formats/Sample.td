// Ops, types and attributes that between them use every element of `assemblyFormat`.
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def S_Dialect : Dialect { let name = "s"; }
class S_Op<string mnemonic, list<Trait> traits = []> : Op<S_Dialect, mnemonic, traits>;
class S_Type<string name, string keyword> : TypeDef<S_Dialect, name> { let mnemonic = keyword; }
class S_Attr<string name, string keyword> : AttrDef<S_Dialect, name> { let mnemonic = keyword; }

def S_Speed : I32EnumAttr<"Speed", "", [
    I32EnumAttrCase<"Slow", 0, "slow">, I32EnumAttrCase<"Fast", 1, "fast">,
    I32EnumAttrCase<"Odd", 2, "very odd">]>;
def S_Read : I32BitEnumAttrCaseBit<"read", 0>;
def S_Write : I32BitEnumAttrCaseBit<"write", 1>;
def S_Rights : I32BitEnumAttr<"Rights", "", [
    I32BitEnumAttrCaseNone<"none">, S_Read, S_Write, I32BitEnumAttrCaseBit<"run", 2>,
    I32BitEnumAttrCaseGroup<"edit", [S_Read, S_Write]>]> {
  let separator = ", ";
  let printBitEnumPrimaryGroups = 1;
}
def S_RightsAttr : EnumAttr<S_Dialect, S_Rights, "rights"> {
  let assemblyFormat = "`<` $value `>`";
}

def S_Unit : S_Type<"Unit", "unit">;
def S_Box : S_Type<"Box", "box"> {
  let parameters = (ins "Type":$inner, DefaultValuedParameter<"unsigned", "1">:$count);
  let assemblyFormat = "`<` $inner (`x` $count^)? `>`";
}
def S_Crate : S_Type<"Crate", "crate"> {
  let parameters = (ins S_Box:$short, S_Box:$long, ArrayRefParameter<"int64_t">:$sizes);
  let assemblyFormat = "`<` $short `,` qualified($long) `,` custom<DimensionList>($sizes) `>`";
}
def S_Row : S_Attr<"Row", "row"> {
  let parameters = (ins "bool":$flag, "double":$scale, StringRefParameter<>:$label,
                        DefaultValuedParameter<"int8_t", "2">:$small,
                        OptionalParameter<"Attribute">:$extra);
  let assemblyFormat = "`<` params `>`";
}
def S_Span : S_Attr<"Span", "span"> {
  let parameters = (ins "int64_t":$low, OptionalParameter<"Type">:$unit,
                        DefaultValuedParameter<"int64_t", "9">:$high);
  let assemblyFormat = "`<` struct(params) `>`";
}
def S_Poison : S_Attr<"Poison", "poison"> {
  let parameters = (ins "int64_t":$code, AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "`<` $code `>`";
}

def S_AddOp : S_Op<"add", [SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs,
                       DefaultValuedAttr<S_RightsAttr, "Rights::none">:$rights);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$lhs `+` $rhs (`rights` `` $rights^)? attr-dict `:` type($result)";
}
def S_ConstantOp : S_Op<"constant", [AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
}
def S_OpenOp : S_Op<"open"> {
  let arguments = (ins S_Box:$box, AnyMemRef:$buffer, Index:$index);
  let results = (outs S_Box:$result, S_Unit:$done);
  let assemblyFormat = [{
    $buffer `[` $index `]` `,` $box attr-dict `:` type($box) `,` type($buffer)
    `->` qualified(type($result))
  }];
}
def S_NoteOp : S_Op<"note"> {
  let arguments = (ins SymbolNameAttr:$name, OptionalAttr<StrAttr>:$visibility, I8Attr:$size,
                       F32Attr:$scale, StrAttr:$text, TypeAttr:$kind, DenseI32ArrayAttr:$order,
                       S_Speed:$speed, OptionalAttr<S_Rights>:$rights, OptionalAttr<S_Span>:$span,
                       UnitAttr:$quiet, DefaultValuedAttr<I64Attr, "7">:$rest);
  let assemblyFormat = [{
    (custom<SymbolVisibility>($visibility)^)? $name $size $scale $text `:` $kind $order $speed
    ($rights^)? ($span^)? (`loud`):(`quiet` $quiet^)? attr-dict-with-keyword
  }];
}
def S_CallOp : S_Op<"call"> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$inputs,
                       OptionalAttr<I32Attr>:$cost);
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = [{
    $callee `(` operands `)` prop-dict attr-dict `:` functional-type(operands, results)
  }];
}
def S_TuneOp : S_Op<"tune", [AttrSizedOperandSegments]> {
  let arguments = (ins Optional<Index>:$step, Variadic<AnyType>:$inputs, UnitAttr:$now);
  let results = (outs Optional<AnyType>:$result);
  let assemblyFormat = [{
    oilist(`step` $step | `with` `(` $inputs `:` type($inputs) `)` | `now` $now)
    (`->` type($result)^)? attr-dict
  }];
}
def S_GroupOp : S_Op<"group"> {
  let arguments = (ins VariadicOfVariadic<AnyType, "sizes">:$lists, DenseI32ArrayAttr:$sizes);
  let assemblyFormat = "$lists `:` type($lists) attr-dict";
}
def S_EndOp : S_Op<"end", [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}
def S_PickOp : S_Op<"pick", [SingleBlockImplicitTerminator<"EndOp">]> {
  let regions = (region AnyRegion:$first, AnyRegion:$second, VariadicRegion<AnyRegion>:$others);
  let assemblyFormat = "$first (`\\n` `else` $second^)? (`or` $others^)? attr-dict";
}
def S_ScopeOp : S_Op<"scope"> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "regions attr-dict";
}
def S_JumpOp : S_Op<"jump", [Terminator]> {
  let successors = (successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$others);
  let assemblyFormat = "$first ` ` `[` $others `]` attr-dict";
}
def S_SliceOp : S_Op<"slice", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<Index>:$offsets, DenseI64ArrayAttr:$static_offsets,
                       Variadic<Index>:$sizes, DenseI64ArrayAttr:$static_sizes,
                       DenseI64ArrayAttr:$shape);
  let assemblyFormat = [{
    custom<DynamicIndexList>($offsets, $static_offsets)
    custom<DynamicIndexList>($sizes, $static_sizes, "{}", "::mlir::AsmParser::Delimiter::Paren")
    custom<DimensionList>($shape) attr-dict
  }];
}
def S_AccessOp : S_Op<"access"> {
  let arguments = (ins Variadic<Index>:$inputs, AffineMapAttr:$map);
  let assemblyFormat = "`at` `` custom<AffineMapOfOperands>($inputs, $map) attr-dict";
}
def S_ApplyOp : S_Op<"apply"> {
  let arguments = (ins Variadic<Index>:$inputs, AffineMapAttr:$map);
  let assemblyFormat = "$map `` custom<DimsAndSymbols>($inputs, ref($map)) attr-dict";
}
def S_PairOp : S_Op<"pair"> {
  let arguments = (ins AnyType:$first, AnyType:$second);
  let assemblyFormat = [{
    $first `:` type($first) custom<Twin>($second, type($second), ref(type($first)), "and") attr-dict
  }];
}
def S_LostOp : S_Op<"lost"> {
  let arguments = (ins I32Attr:$value);
  let assemblyFormat = "custom<Lost>($value) attr-dict";
}
def S_GuessOp : S_Op<"guess", [TypesMatchWith<"", "input", "result", "::guess($_self)">]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
def S_WrongOp : S_Op<"wrong"> {
  let arguments = (ins Index:$value);
  let assemblyFormat = "custom<DimensionList>($value) attr-dict";
}
