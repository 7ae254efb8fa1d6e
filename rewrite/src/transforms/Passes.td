// The generic passes. They know traits and interfaces, and no dialect.
include "mlir/Pass/PassBase.td"

def Canonicalizer : Pass<"canonicalize"> {
  let summary = "Fold, simplify and erase ops until nothing changes";
  let description = [{
    Runs the folders and the canonicalization patterns of every dialect, erases dead ops and
    blocks, and keeps one copy of each constant at the start of its function.
  }];
  let options = [
    Option<"top_down", "top-down", "bool", "true", "Visit the first ops first">,
    Option<"region_simplify", "region-simplify", "String", "\"normal\"",
           "How far to simplify blocks: disabled, normal or aggressive">,
    Option<"max_iterations", "max-iterations", "i64", "10", "The most sweeps, or -1 for no limit">,
    Option<"max_num_rewrites", "max-num-rewrites", "i64", "-1",
           "The most patterns to apply in a sweep, or -1 for no limit">,
    Option<"test_convergence", "test-convergence", "bool", "false",
           "Fail if the limits are reached before a fixed point">,
    ListOption<"disable_patterns", "disable-patterns", "String", "Patterns to leave out, by name">,
    ListOption<"enable_patterns", "enable-patterns", "String", "The only patterns to use, by name">
  ];
}

def CSE : Pass<"cse"> {
  let summary = "Reuse the results of equal ops";
  let description = [{
    Replaces an op with an equal one that dominates it. An op that reads memory is replaced only
    within one block, and only if nothing in between may write.
  }];
  let statistics = [
    Statistic<"replaced", "num-cse'd", "Ops replaced by an equal op">,
    Statistic<"erased", "num-dce'd", "Dead ops erased">
  ];
}

def Inliner : Pass<"inline"> {
  let summary = "Replace calls with the bodies of their functions";
  let description = [{
    Works from callees to callers, and simplifies each function before it is inlined. Recursive
    functions, and those marked `no_inline`, are left alone, and so are calls at which the callee's
    stack buffers would pile up. Private functions that nothing refers to any more are erased.
  }];
  let options = [
    Option<"default_pipeline", "default-pipeline", "String", "\"canonicalize\"",
           "The passes that simplify each function">,
    Option<"max_iterations", "max-iterations", "u32", "4",
           "How often to simplify a function and inline the calls that this uncovers">,
    Option<"max_growth", "max-growth", "u64", "1000000",
           "The most ops that copies of functions may add">,
    Option<"max_copy_size", "max-copy-size", "i64", "-1",
           "The most ops of a function that is copied rather than moved, or -1 for no limit">,
    Option<"explain", "explain", "bool", "false", "Say in a remark why each call that is left is not inlined">
  ];
  let statistics = [Statistic<"inlined", "num-inlined", "Calls inlined">];
}

def LoopInvariantCodeMotion : Pass<"loop-invariant-code-motion"> {
  let summary = "Move pure ops that do not depend on a loop out of it";
  let description = "An op moves only if it is safe to run even when the loop's body never does.";
}

def ReconcileUnrealizedCasts : Pass<"reconcile-unrealized-casts"> {
  let summary = "Erase conversion casts that cancel out or are unused";
  let description = "Run it after a series of partial conversions. Casts that are still needed stay.";
}

def ShapeInferer : Pass<"shape-infer"> {
  let aliases = ["toy-shape-inference"];
  let summary = "Give unranked results the shapes that follow from their operands";
  let description = [{
    Asks each op with an unranked result for its shape through `ShapeInferenceOpInterface`. Shapes
    do not cross calls, so run `inline` first. A shape that cannot be found is an error.
  }];
}

def StripDebugInfo : Pass<"strip-debuginfo"> {
  let summary = "Forget all locations";
  let description = "Gives every op and block argument the location `unknown`.";
}

def SymbolDCE : Pass<"symbol-dce"> {
  let summary = "Erase the symbols that nothing can reach";
  let description = [{
    A symbol stays if it is public, or if something that stays refers to it. The pass runs on a
    symbol table, such as a module.
  }];
  let statistics = [Statistic<"erased", "num-dce'd", "Symbols erased">];
}

def ViewOpGraph : Pass<"view-op-graph"> {
  let summary = "Draw the ops as a Graphviz graph";
  let description = [{
    Writes the graph to standard error, and leaves the IR as it is. A solid edge leads from a value
    to each of its uses. A dashed one leads from an op to the next, or to the start of a block that
    it branches to.
  }];
  let options = [
    Option<"max_label_len", "max-label-len", "u32", "20",
           "The most characters to show of an attribute or a type">,
    Option<"print_attrs", "print-attrs", "bool", "true", "Show attributes">,
    Option<"print_control_flow_edges", "print-control-flow-edges", "bool", "false",
           "Draw the dashed edges">,
    Option<"print_data_flow_edges", "print-data-flow-edges", "bool", "true", "Draw the solid edges">,
    Option<"print_result_types", "print-result-types", "bool", "true", "Show the types of values">
  ];
}
