// The builtin dialect, which every context knows.

include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Builtin_Dialect : Dialect {
  let name = "builtin";
  let summary = "Modules, and the casts that bridge a conversion that is under way";
  let description = [{
    The ops that all other dialects rely on. At the top of a file and directly in a module, they
    are written without the prefix `builtin.`.
  }];
  let rustPath = "::toy_ir::builtin";
  let traits = [ExactFormats];
}

class Builtin_Op<string mnemonic, list<Trait> traits = []> : Op<Builtin_Dialect, mnemonic, traits>;

def Builtin_ModuleOp : Builtin_Op<"module", [
    AffineScope, GraphRegionNoTerminator, IsolatedFromAbove, NoRegionArguments, OptionalSymbol,
    SymbolTable]> {
  let summary = "container of functions, globals and other symbols";
  let description = [{
    Holds one block of ops, which needs no terminator and whose order does not matter. Nothing in
    it may use a value from outside. A module with a name is itself a symbol, so that `@outer::@f`
    can reach into it. The names of its attributes must start with that of a dialect.

    A file that is not exactly one module is put into one when it is read.

    ```mlir
    module @geometry attributes {shapes.unit = "mm"} {
      func.func private @area(f64, f64) -> f64
    }
    ```
  }];
  let arguments = (ins OptionalAttr<SymbolNameAttr>:$sym_name,
                       OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = "($sym_name^)? attr-dict-with-keyword $bodyRegion";
  let defaultDialect = "builtin";
  let hasVerifier = 1;
}

def Builtin_UnrealizedConversionCastOp : Builtin_Op<"unrealized_conversion_cast", [
    Pure,
    Requires<"expected at least one result for cast operation", CPred<"!op.outputs(ir).is_empty()">>]> {
  let summary = "placeholder for a conversion between any lists of types";
  let description = [{
    Stands where converted code meets code that still uses the old types. It has no meaning when
    the program runs: once both sides are converted, a cast and the cast back fold away. It takes
    any number of values and gives at least one.

    ```mlir
    %position, %z = builtin.unrealized_conversion_cast to index, complex<f32>
    %word = builtin.unrealized_conversion_cast %position : index to i64
    %parts:2 = builtin.unrealized_conversion_cast %z : complex<f32> to f32, f32
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict";
  let hasFolder = 1;
}
