// Formats and names that are hard on a parser generator.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Odd : Dialect { let name = "odd"; }

def Pace : I32EnumAttr<"Pace", "", [I32EnumAttrCase<"slow", 0>, I32EnumAttrCase<"index", 1>]>;

def Box : TypeDef<Odd, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "unsigned":$size);
  let assemblyFormat = "`<` $size `>`";
}

def ClausesOp : Op<Odd, "clauses", [AttrSizedOperandSegments]> {
  let arguments = (ins Optional<I32>:$limit, Variadic<I32>:$inputs, UnitAttr:$eager,
                       OptionalAttr<Pace>:$pace);
  let assemblyFormat = [{
    oilist(`limit` $limit | `inputs` `(` $inputs `)` | `eager` $eager | `pace` $pace) attr-dict
  }];
}

// Tree-sitter would make 2^24 productions of these, if they were given to it as they are.
def FlagsOp : Op<Odd, "flags"> {
  let arguments = !dag(ins, !listsplat(UnitAttr, 24), !foreach(n, !range(24), "flag" # n));
  let assemblyFormat =
      !interleave(!foreach(n, !range(24), "(`with" # n # "` $flag" # n # "^)?"), " ") # " attr-dict";
}

def GroupsOp : Op<Odd, "groups"> {
  let arguments = (ins VariadicOfVariadic<I32, "sizes">:$groups, DenseI32ArrayAttr:$sizes);
  let assemblyFormat = "$groups attr-dict";
}

def UnboxOp : Op<Odd, "unbox"> {
  let arguments = (ins Box:$box);
  let assemblyFormat = "$box attr-dict `:` type($box)";
}

def RangeOp : Op<Odd, "range"> {
  let arguments = (ins I32:$low, I32:$high);
  let results = (outs AnyType:$result);
  let assemblyFormat = "custom<Bounds>($low, $high) attr-dict `:` type($result)";
}

def ScopeOp : Op<Odd, "scope"> {
  let regions = (region AnyRegion:$body);
  let defaultDialect = "odd";
  let assemblyFormat = "$body attr-dict";
}

// These two would have rules of one name.
def DottedOp : Op<Odd, "a.b"> { let assemblyFormat = "attr-dict"; }
def JoinedOp : Op<Odd, "a_b"> { let assemblyFormat = "attr-dict"; }
