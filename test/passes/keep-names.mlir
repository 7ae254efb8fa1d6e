// RUN: toy-opt %s --keep-names -p 'inline,func.func(canonicalize,cse)' | FileCheck %s
// RUN: toy-opt %s --keep-names --lower-to-llvm | FileCheck %s --check-prefix=LOWERED

func.func private @square(%side: index) -> index {
  %area = arith.muli %side, %side : index
  return %area : index
}

// A copy has the name of its original, with a suffix if that is taken.
// CHECK-LABEL: func.func @both(%width: index, %height: index)
// CHECK-NEXT:    %area = arith.muli %width, %width
// CHECK-NEXT:    %area_0 = arith.muli %height, %height
// CHECK-NEXT:    %total = arith.addi %area, %area_0
// CHECK-NEXT:    return %total

// A replacement takes the name of what it replaces.
// LOWERED-LABEL: llvm.func @both(%width: i64, %height: i64)
// LOWERED:         %first = llvm.call @square(%width)
// LOWERED:         %total = llvm.add %first, %second
func.func @both(%width: index, %height: index) -> index {
  %first = call @square(%width) : (index) -> index
  %second = call @square(%height) : (index) -> index
  %total = arith.addi %first, %second : index
  return %total : index
}

// A constant, which others may come to share, does not.
// CHECK-LABEL: func.func @folded
// CHECK-NEXT:    %c0 = arith.constant 0
func.func @folded(%n: index) -> index {
  %difference = arith.subi %n, %n : index
  return %difference : index
}
