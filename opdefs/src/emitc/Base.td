// The emitc dialect itself, its types and attributes, and how an op says what C it stands for.
#ifndef EMITC_BASE_TD
#define EMITC_BASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def EmitC_Dialect : Dialect {
  let name = "emitc";
  let summary = "C and C++ source as ops";
  let description = [{
    Each op is a piece of C, which `toy-translate --mlir-to-cpp` writes out. An SSA value is a
    variable that is never assigned again; what can be assigned to has the type `!emitc.lvalue`.
  }];
  let rustPath = "::toy_opdefs::emitc";
  let traits = [ExactFormats];
  let materializer = "Some(*ConstantOp::create(builder, ty, value))";
}

// Types.

class EmitC_Type<string name, string keyword, string text> : TypeDef<EmitC_Dialect, name> {
  let mnemonic = keyword;
  let summary = text;
}

def EmitC_ArrayType : EmitC_Type<"Array", "array", "EmitC array type"> {
  let description = "An array of one or more dimensions: `!emitc.array<2x3xf32>` is `float[2][3]`.";
  let parameters = (ins ArrayRefParameter<"i64">:$shape, "Type":$elementType);
  let assemblyFormat = "`<` custom<ShapeAndElement>($shape, $elementType) `>`";
  let genVerifyDecl = 1;
}

def EmitC_LValueType : EmitC_Type<"LValue", "lvalue", "EmitC lvalue type"> {
  let description = "What can be assigned to or have its address taken: `!emitc.lvalue<i32>`.";
  let parameters = (ins "Type":$valueType);
  let assemblyFormat = "`<` qualified($valueType) `>`";
  let genVerifyDecl = 1;
}

def EmitC_OpaqueType : EmitC_Type<"Opaque", "opaque", "EmitC opaque type"> {
  let description = [{A type that is written as it stands: `!emitc.opaque<"FILE">`.}];
  let parameters = (ins StringRefParameter<>:$value);
  let assemblyFormat = "`<` $value `>`";
  let genVerifyDecl = 1;
}

def EmitC_PointerType : EmitC_Type<"Pointer", "ptr", "EmitC pointer type"> {
  let description = "A pointer: `!emitc.ptr<f64>` is `double*`.";
  let parameters = (ins "Type":$pointee);
  let assemblyFormat = "`<` qualified($pointee) `>`";
  let genVerifyDecl = 1;
}

def EmitC_SizeT : EmitC_Type<"SizeT", "size_t", "EmitC unsigned size type">;
def EmitC_SignedSizeT : EmitC_Type<"SignedSizeT", "ssize_t", "EmitC signed size type">;
def EmitC_PtrDiffT : EmitC_Type<"PtrDiffT", "ptrdiff_t", "EmitC signed pointer diff type">;

def EmitCType : Type<CPred<"is_supported(context, ty)">, "type supported by EmitC">;
def EmitCFloatType : AnyTypeOf<[F16, BF16, F32, F64], "floating-point type supported by EmitC">;
def IntegerIndexOrOpaqueType
    : Type<CPred<"types::is_integer_like(context, ty)">,
           "integer, index or opaque type supported by EmitC">;
def FloatIntegerIndexOrOpaqueType : AnyTypeOf<[EmitCFloatType, IntegerIndexOrOpaqueType]>;

defvar EmitC_ValueOrLValue = AnyTypeOf<[EmitCType, EmitC_LValueType]>;
defvar EmitC_Storage = AnyTypeOf<[EmitC_ArrayType, EmitC_LValueType]>;

class EmitC_LValueOf<list<Type> types>
    : Type<And<[EmitC_LValueType.predicate, TypeParameterPred<0, AnyTypeOf<types>.predicate>]>,
           "emitc.lvalue of " # AnyTypeOf<types>.summary # " values">;

// Attributes.

def EmitC_OpaqueAttr : AttrDef<EmitC_Dialect, "Opaque"> {
  let mnemonic = "opaque";
  let summary = "An opaque attribute";
  let description = [{A value that is written as it stands: `#emitc.opaque<"NULL">`.}];
  let parameters = (ins StringRefParameter<>:$value);
  let assemblyFormat = "`<` $value `>`";
}

def EmitC_OpaqueOrTypedAttr : AnyAttrOf<[EmitC_OpaqueAttr, TypedAttrInterface]>;

def EmitC_CmpPredicateAttr : I64EnumAttr<"CmpPredicate", "", [
  I64EnumAttrCase<"eq", 0>, I64EnumAttrCase<"ne", 1>, I64EnumAttrCase<"lt", 2>,
  I64EnumAttrCase<"le", 3>, I64EnumAttrCase<"gt", 4>, I64EnumAttrCase<"ge", 5>,
  I64EnumAttrCase<"three_way", 6>]> {
  let description = "One of the comparison operators.";
  let rustPath = "::toy_opdefs::emitc";
}

// Ops.

def CExpressionInterface : OpInterface<"CExpressionInterface"> {
  let description = "An op that can be part of an `emitc.expression`.";
  let rustPath = "::toy_opdefs::emitc";
  let methods = [
    InterfaceMethod<[{
        Whether it matters when, and how often, the op is evaluated. By default it does unless all
        operands are numbers or pointers, because C++ can overload operators for the others.
      }], "bool", "has_side_effects", (ins), "",
      [{ !op.operands(ir).iter().all(|it| ::toy_opdefs::emitc::is_fundamental(ir, it.ty(ir))) }]>
  ];
}
defvar EmitC_Effectful = InterfaceModel<CExpressionInterface, "expression::Effectful">;
defvar EmitC_Inert = InterfaceModel<CExpressionInterface, "expression::Inert">;

// The C that an op stands for, and how tightly it binds: from 2 for `?:` to 16 for a call. In the
// text, `$0` is an operand, `$subscripts` each operand but the first in square brackets, `$type` the
// result's type, and any other `$name` the text of that attribute.
class CSyntax<string pattern, int binding> : Annotation {
  string text = pattern;
  int precedence = binding;
}
// The result is computed where the op stands, or within the expression that holds it.
class CValue<string pattern, int binding> : CSyntax<pattern, binding>;
// The op has no statement of its own: its text is repeated wherever the result is used.
class CPlace<string pattern, int binding = 16> : CSyntax<pattern, binding>;

// The description is the op's `meaning` and an example: `usage` in a function with `parameters`,
// or on its own if those are not given.
class EmitC_Op<string mnemonic, list<Trait> traits = []> : Op<EmitC_Dialect, mnemonic, traits> {
  CSyntax c = ?;
  string meaning = ?;
  string parameters = "-";
  string usage = ?;
  let description = meaning # "\n\n    ```mlir\n    " #
      !if(!eq(parameters, "-"), usage,
          "func.func @example(" # parameters # ") {\n      " # usage # "\n      return\n    }") #
      "\n    ```\n";
}

class EmitC_NotEmpty<string name>
    : Requires<name # " must not be empty", Neg<EntityPred<name, EqualsPred<"\"\"">>>>;

#endif
