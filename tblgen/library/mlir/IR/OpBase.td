// Ops, their parts and their standard traits.
#ifndef MLIR_IR_OPBASE_TD
#define MLIR_IR_OPBASE_TD

include "mlir/IR/Interfaces.td"
include "mlir/IR/Properties.td"

// Traits.

class StructuralOpTrait;

class NativeOpTrait<string name, list<Trait> implied = [], code cppDeclaration = "",
                    code cppDefinition = "">
    : NativeTrait<name, "Op", cppDeclaration, cppDefinition> {
  let dependentTraits = implied;
}
class ParamNativeOpTrait<string name, string params, list<Trait> implied = []>
    : NativeOpTrait<name # "<" # params # ">", implied>;
class GenInternalOpTrait<string name, list<Trait> implied = []> : NativeOpTrait<name, implied>;
class PredOpTrait<string desc, Pred pred, list<Trait> implied = []> : PredTrait<desc, pred> {
  let dependentTraits = implied;
}
// A rule that fails with just this message, where a PredOpTrait says "failed to verify that" first.
// In it, `${name}` stands for the types of an operand or a result, or for the value of an attribute.
class Requires<string message, Pred pred> : PredOpTrait<message, pred>;

foreach name = [
    "AffineScope", "AutomaticAllocationScope", "Commutative", "ConstantLike", "Elementwise",
    "Idempotent", "Involution", "IsolatedFromAbove", "MemRefsNormalizable", "NoRegionArguments",
    "NoTerminator", "SameOperandsAndResultElementType", "SameOperandsAndResultRank",
    "SameOperandsAndResultShape", "SameOperandsAndResultType", "SameOperandsElementType",
    "SameOperandsShape", "SameTypeOperands", "SingleBlock", "Terminator",
    // How values are divided among several groups of varying size.
    "AttrSizedOperandSegments", "AttrSizedResultSegments", "SameVariadicOperandSize",
    "SameVariadicResultSize",
    // Each result has the type of the first attribute, or the type that it holds.
    "FirstAttrDerivedResultType"] in
  def "" # name : NativeOpTrait<name>;

// The op that its dialect makes when something folds to a constant of the op's result type. It may
// have any number of attributes.
def DialectConstant : NativeOpTrait<"DialectConstant", [ConstantLike]>;
// On constant operands, the op folds to what its declared lowering computes.
def FoldsByLowering : NativeOpTrait<"FoldsByLowering">;
// Another file's op of the same name takes this one's place.
def Overridable : NativeOpTrait<"Overridable">;

def ResultsAreFloatLike : NativeOpTrait<"ResultsAreFloatLike">, VerifiedByCpp;
def ResultsBroadcastableShape : NativeOpTrait<"ResultsBroadcastableShape">, VerifiedByCpp;

def Scalarizable : NativeOpTrait<"Scalarizable", [Elementwise]>;
def Vectorizable : NativeOpTrait<"Vectorizable", [Elementwise]>;
def Tensorizable : NativeOpTrait<"Tensorizable", [Elementwise]>;
def ElementwiseMappable : TraitList<[Scalarizable, Vectorizable, Tensorizable]>;

// These name an op in full, as `scf.for`, or by its class, as `ForOp` or `scf::ForOp`.
class ParentOneOf<list<string> ops> : Trait { list<string> parents = ops; }
class HasParent<string op> : ParentOneOf<[op]>;
class SingleBlockImplicitTerminatorImpl<string op> : Trait {
  string terminator = op;
  list<Trait> dependentTraits = [SingleBlock];
}
class SingleBlockImplicitTerminator<string op> : TraitList<[SingleBlockImplicitTerminatorImpl<op>]>;

// Relations between the types of named operands, results and attributes. They are verified, and
// they let a format or a builder leave a type out.

class AllMatchTrait<list<string> names, string what, string noun> : Trait {
  string summary = "all of {" # !interleave(names, ", ") # "} have same " # noun;
  list<string> values = names;
  string aspect = what;
  // For files that combine this with other predicates. It is C++, which cannot run.
  Pred predicate = CPred<!interleave(!foreach(n, names, "$" # n # ".get" # what # "()"), " == ")>;
}
class AllTypesMatch<list<string> names> : AllMatchTrait<names, "Type", "type">;
class AllElementTypesMatch<list<string> names> : AllMatchTrait<names, "ElementType", "element type">;
class AllShapesMatch<list<string> names> : AllMatchTrait<names, "Shape", "shape">;
class AllRanksMatch<list<string> names> : AllMatchTrait<names, "Rank", "rank">;
class AllElementCountsMatch<list<string> names>
    : AllMatchTrait<names, "ElementCount", "element count">;

// The type of `to` follows from that of `from`, where both are present.
class TypeRelation<string desc, string from, string to> : Trait {
  string summary = desc;
  string lhs = from;
  string rhs = to;
  // For files that combine this with other predicates.
  Pred predicate = CppPred<"isRelated", ", $" # from # ", $" # to>;
}
// ... as its element type, or the type itself if it is a scalar.
class TypeMatchesElementOf<string desc, string from, string to> : TypeRelation<desc, from, to>;
// ... as its shape with another element type.
class TypeMatchesShapeOf<string desc, string from, string to, Type element>
    : TypeRelation<desc, from, to> {
  Type elementType = element;
}
// ... as the named parameter of its TypeDef.
class TypeMatchesParameterOf<string desc, string from, string to, TypeDef type, string name>
    : TypeRelation<desc, from, to> {
  TypeDef typeDef = type;
  string parameter = name;
}
// ... by a Rust expression over the type `$_self`. The commonest C++ ones are read as data.
class TypesMatchWith<string desc, string from, string to, string transform, string compare = "">
    : TypeRelation<desc, from, to> {
  string transformer = transform;
  string comparator = compare;
}
class OptionalTypesMatchWith<string desc, string from, string to, string transform,
                             string compare = "">
    : TypesMatchWith<desc, from, to, transform, compare>;
// ... value by value, where both are variadic and `transform` is `$_self`.
class RangedTypesMatchWith<string desc, string from, string to, string transform>
    : TypesMatchWith<desc, from, to, transform>;

// Code that compares expressions, or one expression over `$_self` for each of the named entities.
class AllMatchPred<list<string> expressions>
    : And<!foreach(e, !tail(expressions), CPred<"(" # !head(expressions) # ") == (" # e # ")">)>;
class AllMatch<list<string> expressions, string desc>
    : PredOpTrait<desc, AllMatchPred<expressions>>;
class AllMatchSameOperatorPred<list<string> names, string expression>
    : AllMatchPred<!foreach(name, names, !subst("$_self", "$" # name, expression))>;
class AllMatchSameOperatorTrait<list<string> names, string expression, string noun>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same " # noun,
                  AllMatchSameOperatorPred<names, expression>> {
  list<string> values = names;
}
class AllTypeIDsMatch<list<string> names> : AllMatchSameOperatorTrait<names, "$_self.getType().getTypeID()", "type IDs">;
class AnyPred<list<string> expressions> : Or<!foreach(e, expressions, CPred<e>)>;
class AnyMatchOperatorPred<list<string> names, string expression>
    : AnyPred<!foreach(name, names, !subst("$_self", "$" # name, expression))>;
class AnyMatchOperatorTrait<list<string> names, string expression, string noun>
    : PredOpTrait<"any of {" # !interleave(names, ", ") # "} has " # noun,
                  AnyMatchOperatorPred<names, expression>>;

// C++ for an aspect of a named value's type.
class ShapedAspect<string name, string getter>
    : StrFunc<"::llvm::cast<::mlir::ShapedType>($" # name # ".getType())." # getter # "()">;
class Rank<string name> : ShapedAspect<name, "getRank">;
class Shape<string name> : ShapedAspect<name, "getShape">;
class ElementCount<string name> : ShapedAspect<name, "getNumElements">;
class ElementType<string name> : StrFunc<"getElementTypeOrSelf($" # name # ")">;

class TypeIsPred<string entity, Type type> : EntityPred<entity, TypeOfPred<type.predicate>>;
class TypeIs<string entity, Type type>
    : PredOpTrait<"'" # entity # "' is " # type.summary, TypeIsPred<entity, type>>;
class ElementTypeIsPred<string entity, Type type>
    : EntityPred<entity, TypeOfPred<And<[IsShapedTypePred, ElementTypePred<type.predicate>]>>>;
class ElementTypeIs<string entity, Type type>
    : PredOpTrait<"'" # entity # "' is " # type.summary, ElementTypeIsPred<entity, type>>;

class InputMatchesTypesPred<list<string> names, list<Type> types>
    : And<!foreach(at, !range(names), TypeIsPred<names[at], types[at]>)>;
class InputMatchesTypes<list<string> names, list<Type> types>
    : PredOpTrait<"operands {" # !interleave(names, ", ") # "} match expected types",
                  InputMatchesTypesPred<names, types>> {
  list<string> inputArgList = names;
  list<Type> allowedTypeList = types;
}
class InputAddressIsCombinationOf<list<string> names, list<list<Type>> choices, string desc = "">
    : PredOpTrait<!if(!empty(desc), "operands {" # !interleave(names, ", ") #
                                    "} match one of the allowed type combinations", desc),
                  Or<!foreach(types, choices, InputMatchesTypesPred<names, types>)>>;
class ShapedTypeMatchesElementCountAndTypes<string shaped, string elements>
    : PredOpTrait<"shaped type '" # shaped # "' matches '" # elements # "' element count and types",
                  CppPred<"holdsJustThese", ", $" # shaped # ", $" # elements>>;

// Tests of operands and results by their positions.
class PositionsPred<string name, list<int> positions>
    : CppPred<name, ", " # !interleave(positions, ", ")>;
class TCopVTEtIs<int operand, Type element>
    : CppPred<"operandHasElements", ", " # operand # ", \"" # element.summary # "\"">;
class TCopVTEtIsSameAs<int first, int second> : PositionsPred<"operandsShareElements", [first, second]>;
class TCopVTEtAreSameAt<list<int> operands> : PositionsPred<"operandsShareElements", operands>;
class TCOpResIsShapedTypePred<int result, int operand> : PositionsPred<"areShaped", [result, operand]>;
class TCresIsSameAsOpBase<int result, int operand>
    : PositionsPred<"resultIsLikeOperand", [result, operand]>;
class TCresVTEtIsSameAsOpBase<int result, int operand>
    : PositionsPred<"resultSharesElements", [result, operand]>;
class TCresVTEtIsSameAsOp<int result, int operand>
    : And<[TCOpResIsShapedTypePred<result, operand>, TCresVTEtIsSameAsOpBase<result, operand>]>;
class TCOpIsBroadcastableToRes<int operand, int result>
    : PositionsPred<"operandBroadcastsToResult", [operand, result]>;

// C++ may attach an interface at any time, so only having it can be told.
class HasPromiseOrImplementsTypeInterface<TypeInterface interface>
    : Or<[interface.predicate, CppPred<"promises" # interface.cppInterfaceName>]>;
class PromisedTypeInterface<TypeInterface interface>
    : TypeConstraint<HasPromiseOrImplementsTypeInterface<interface>,
                     "promising or implementing the `" # interface.cppInterfaceName # "` type interface">;
class PromisedAttrInterface<AttrInterface interface>
    : AttrConstraint<Or<[interface.predicate, CppPred<"promises" # interface.cppInterfaceName>]>,
                     "promising or implementing the `" # interface.cppInterfaceName # "` attr interface">;

// Regions and successors.

def region;
class Region<Pred pred, string desc = ""> : RegionConstraint<pred, desc>;
def AnyRegion : Region<TruePred, "any region">;
class SizedRegion<int n> : Region<ExactlyPred<"Length", n>, "region with " # n # " blocks"> {
  int blocks = n;
}
class MinSizedRegion<int n>
    : Region<AtLeastPred<"Length", n>, "region with at least " # n # " blocks">;
class MaxSizedRegion<int n>
    : Region<AtMostPred<"Length", n>, "region with at most " # n # " blocks">;
class VariadicRegion<Region base> : Region<base.predicate, base.summary>;

def successor;
class Successor<Pred pred, string desc = ""> : SuccessorConstraint<pred, desc> {
  string operandGroup = "";
}
def AnySuccessor : Successor<TruePred, "any successor">;
// A successor whose block arguments receive the named operands.
class SuccessorWithOperands<string group> : Successor<TruePred, "any successor"> {
  let operandGroup = group;
}
// With operands, it takes one list of a VariadicOfVariadic for each successor.
class VariadicSuccessor<Successor base> : Successor<base.predicate, base.summary> {
  let operandGroup = base.operandGroup;
}

// An argument or a result with a description and effects.

class OpVariableDecorator;
class OpVariable<Constraint base, string desc = "", list<OpVariableDecorator> effects = []> {
  Constraint constraint = base;
  string summary = desc;
  list<OpVariableDecorator> decorators = effects;
}
class Arg<Constraint base, string desc = "", list<OpVariableDecorator> effects = []>
    : OpVariable<base, desc, effects>;
class Res<Constraint base, string desc = "", list<OpVariableDecorator> effects = []>
    : OpVariable<base, desc, effects>;

// Ops.

class OpBuilder<dag params, code cppBody = ""> {
  dag dagParams = params;
  code body = cppBody;
}
class DeprecatedOpBuilder<string reason, dag params, code cppBody = "">
    : OpBuilder<params, cppBody>, CppDeprecated<reason>;
class OpDocGroup {
  string summary = "";
  string description = "";
}

// How an op's `resultName` reaches the printer.
class ResultName<string text> : Annotation { string name = text; }

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> : HasSyntax {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  string summary = "";
  string description = "";
  list<Trait> traits = props;

  // Operands and attributes, in the order that builders and patterns take them.
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);

  string assemblyFormat = ?;
  // The dialect whose prefix may be left out within the op's regions.
  string defaultDialect = "";
  // The name that the first result is printed with, as in `%alloc`.
  string resultName = "";
  list<ResultName> resultNameAnnotations = !if(!empty(resultName), [], [ResultName<resultName>]);

  // Each of these says that the op's Rust type implements a hook trait.
  bit hasCustomAssemblyFormat = 0;
  bit hasVerifier = 0;
  bit hasRegionVerifier = 0;
  bit hasFolder = 0;
  bit hasCanonicalizer = 0;
  bit hasCanonicalizeMethod = 0;

  // Each of these holds a line or two of Rust instead, which a class can share among its ops. An op
  // may have a verifier of both kinds; this one then runs first.
  code customSyntax = "";
  code verifier = "";
  code regionVerifier = "";
  code folder = "";
  code canonicalizer = "";
  // Rewrites in Rust, in the order in which to try them. A word is a method of the op that takes the
  // builder; a path is a function of the builder and the op.
  list<string> canonicalizers = [];

  // Accepted and ignored.
  string cppNamespace = dialect.cppNamespace;
  OpDocGroup opDocGroup = ?;
  list<OpBuilder> builders = ?;
  code extraClassDeclaration = ?;
  code extraClassDefinition = ?;
  bit skipDefaultBuilders = 0;
  bit useCustomPropertiesEncoding = 0;
}

// Mixed into an op in place of a `let`.
class Arguments<dag members> { dag arguments = members; }
class Results<dag members> { dag results = members; }

#endif
