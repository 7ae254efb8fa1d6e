include "FooBase.td"

def Foo_FlipOp : Op<Foo_Dialect, "flip", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyInteger:$value);
  let results = (outs AnyInteger:$result);
  let assemblyFormat = "$value attr-dict `:` type($result)";
}

def Foo_CheckedOp : Op<Foo_Dialect, "checked"> {
  let assemblyFormat = "attr-dict";
  let hasVerifier = 1;
}

def Foo_FancyOp : Op<Foo_Dialect, "fancy"> {
  let hasCustomAssemblyFormat = 1;
}
