// The canonicalizations that need no new types.
#ifndef MEMREF_CANONICALIZE_TD
#define MEMREF_CANONICALIZE_TD

include "memref/Access.td"
include "memref/Casts.td"
include "mlir/IR/PatternBase.td"

def MemRef_EitherIsEmpty : Constraint<CPred<[{
  [$0, $1].into_iter().any(|memref| shape_of(ir, memref).contains(&0))
}]>>;

def MemRef_CopyToItself : Pattern<(MemRef_CopyOp $memref, $memref), []>;
def MemRef_CopyOfNothing
    : Pattern<(MemRef_CopyOp $source, $target), [], [(MemRef_EitherIsEmpty $source, $target)]>;

def MemRef_SpaceCastTwice
    : Pat<(MemRef_MemorySpaceCastOp (MemRef_MemorySpaceCastOp $source)),
          (MemRef_MemorySpaceCastOp $source)>;

def MemRef_AssumeAlignmentTwice
    : Pat<(MemRef_AssumeAlignmentOp (MemRef_AssumeAlignmentOp:$aligned $_, $bytes), $bytes),
          (replaceWithValue $aligned)>;

#endif
