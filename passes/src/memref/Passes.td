// Transformations that change how a program reaches the elements of its memrefs.
include "mlir/Pass/PassBase.td"

def FoldMemRefAliasOps : Pass<"fold-memref-alias-ops"> {
  let summary = "Let loads, stores and transfers go past views, to the memrefs behind them";
  let description = [{
    Folds `memref.subview`, `memref.expand_shape` and `memref.collapse_shape` into the indices of the
    ops with `IndexedAccessOpInterface`, but for the affine ones. A subview of a subview becomes one if
    neither skips elements.
  }];
}

def AffineFoldMemRefAliasOps : Pass<"affine-fold-memref-alias-ops"> {
  let summary = "Let affine loads and stores go past views, to the memrefs behind them";
  let description = "Does for them what `fold-memref-alias-ops` does for others, where the subscripts stay affine.";
}

def NormalizeMemRefs : Pass<"normalize-memrefs", "builtin.module"> {
  let summary = "Give memrefs the identity layout, and apply their layout maps to the indices instead";
  let description = [{
    Changes allocations, the arguments and results of functions, and their calls. If such a memref is
    used by an op without the trait `MemRefsNormalizable`, its function stays as it is, and so do all
    that calls link it to.
  }];
}
