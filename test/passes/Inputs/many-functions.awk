# A chain of 300 functions, each of which adds 30 to what the one before it gives.
BEGIN {
  print "func.func @f0() -> i32 { %0 = arith.constant 0 : i32 return %0 : i32 }"
  for (f = 1; f <= 300; f++) {
    print "func.func @f" f "() -> i32 {"
    print "  %one = arith.constant 1 : i32\n  %true = arith.constant true"
    print "  cf.assert %true, \"message " f % 2 "\""
    print "  %cell = memref.alloc() : memref<i32>\n  memref.dealloc %cell : memref<i32>\n"
    print "  %v0 = func.call @f" f - 1 "() : () -> i32"
    for (v = 1; v <= 30; v++) print "  %v" v " = arith.addi %v" v - 1 ", %one : i32"
    print "  return %v30 : i32 // " f "\n}"
  }
  print "func.func @main() -> i32 { %0 = func.call @f300() : () -> i32 return %0 : i32 }"
}
