// What else a source file holds: includes, plain text and classes.
#ifndef EMITC_FILEOPS_TD
#define EMITC_FILEOPS_TD

include "Base.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"

def EmitC_FileOp : EmitC_Op<"file", [
    IsolatedFromAbove, NoRegionArguments, SymbolTable, GraphRegionNoTerminator]> {
  let summary = "one of several output files";
  let meaning = "What is inside is written only if `--file-id` names this file.";
  let arguments = (ins StrAttr:$id);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = "$id attr-dict-with-keyword $bodyRegion";
  let defaultDialect = "emitc";
  let usage = [{emitc.file "header" {
      verbatim "#pragma once"
    }}];
}

def EmitC_IncludeOp : EmitC_Op<"include"> {
  let summary = "#include";
  let meaning = "Includes a file, between angle brackets or between quotes.";
  let arguments = (ins StrAttr:$include, UnitAttr:$is_standard_include);
  let hasCustomAssemblyFormat = 1;
  let usage = [{emitc.include <"math.h">}];
}

def EmitC_VerbatimOp : EmitC_Op<"verbatim"> {
  let summary = "line of text";
  let meaning = [{
    Text that is written as it stands, without a semicolon. If there are operands, each takes the
    place of one `{}`, and `{{` stands for `{`.
  }];
  let arguments = (ins StrAttr:$value, Variadic<EmitC_ValueOrLValue>:$fmtArgs);
  let assemblyFormat = "$value (`args` $fmtArgs^ `:` type($fmtArgs))? attr-dict";
  let verifier = "op.pieces(ir).map(drop)";
  let parameters = "%n: i32";
  let usage = [{emitc.verbatim "assert({} > 0);" args %n : i32}];
}

defvar EmitC_ClassExample = [{emitc.class @Counter {
      emitc.field @count : i32 = 0
      emitc.func @get() -> i32 {
        %0 = get_field @count : i32
        return %0 : i32
      }
    }}];

def EmitC_ClassOp : EmitC_Op<"class", [
    AutomaticAllocationScope, IsolatedFromAbove, SymbolTable, Symbol, GraphRegionNoTerminator]> {
  let summary = "C++ class";
  let meaning = "A class whose fields and functions are all public.";
  let arguments = (ins SymbolNameAttr:$sym_name, UnitAttr:$final_specifier);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "(`final` $final_specifier^)? $sym_name attr-dict-with-keyword $body";
  let usage = EmitC_ClassExample;
}

def EmitC_FieldOp : EmitC_Op<"field", [
    Symbol,
    Requires<"expected valid emitc type", EntityPred<"type", HeldTypePred<EmitCType.predicate>>>,
    Requires<"field must be nested within an emitc.class operation",
             CPred<"op.parent(ir).is_some_and(|parent| parent.is::<ClassOp>(ir))">>,
    Requires<"field must have a non-empty symbol name", CPred<"!op.sym_name(ir).is_empty()">>]> {
  let summary = "data member of a class";
  let meaning = "A field, with or without a first value.";
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttr:$type,
                       OptionalAttr<EmitC_OpaqueOrTypedAttr>:$initial_value);
  let assemblyFormat = "$sym_name `:` custom<TypeAndInitializer>($type, $initial_value) attr-dict";
  let usage = EmitC_ClassExample;
}

def EmitC_GetFieldOp : EmitC_Op<"get_field", [
    Pure,
    RefersTo<"field_name", "emitc.field", "type", "field '@${field_name}' not found in the class",
             "result type '${result}' does not match field '@${field_name}' type '${symbol}'">,
    Requires<" must be nested within an emitc.class operation",
             CPred<"op.enclosing::<ClassOp>(ir).is_some()">>]> {
  let summary = "field as a value";
  let meaning = "The named field, within a function of its class.";
  let arguments = (ins FlatSymbolRefAttr:$field_name);
  let results = (outs EmitCType:$result);
  let assemblyFormat = "$field_name `:` type($result) attr-dict";
  let c = CPlace<"$field_name", 17>;
  let usage = EmitC_ClassExample;
}

#endif
