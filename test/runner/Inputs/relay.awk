# Writes library.mlir and program.mlir from lines of "CASE | type | value". Each side compares what it
# is given with the value, and the program returns the number of differences.

function both(text) { print text > "library.mlir"; print text > "program.mlir" }
function library(text) { print text > "library.mlir" }
function program(text) { print text > "program.mlir" }

# A function that counts a difference between its argument and the value.
function checker(name, ty, value) {
  return "llvm.func internal @" name "(%x: " ty ") {\n" \
    "%want = llvm.mlir.constant(" value ") : " ty "\n" \
    "%zero = llvm.mlir.zero : !llvm.array<16 x i64>\n%size = llvm.mlir.constant(128) : i64\n" \
    "%p = llvm.alloca %size x i128 : (i64) -> !llvm.ptr\n%q = llvm.alloca %size x i128 : (i64) -> !llvm.ptr\n" \
    "llvm.store %zero, %p : !llvm.array<16 x i64>, !llvm.ptr\nllvm.store %x, %p : " ty ", !llvm.ptr\n" \
    "llvm.store %zero, %q : !llvm.array<16 x i64>, !llvm.ptr\nllvm.store %want, %q : " ty ", !llvm.ptr\n" \
    "%order = llvm.call @memcmp(%p, %q, %size) : (!llvm.ptr, !llvm.ptr, i64) -> i32\n" \
    "%none = llvm.mlir.zero : i32\n%differs = llvm.icmp \"ne\" %order, %none : i32\n" \
    "%one = llvm.zext %differs : i1 to i32\n%count = llvm.mlir.addressof @differences : !llvm.ptr\n" \
    "%old = llvm.atomicrmw add %count, %one monotonic : !llvm.ptr, i32\nllvm.return\n}"
}

BEGIN {
  both("llvm.func @memcmp(!llvm.ptr, !llvm.ptr, i64) -> i32")
  library("llvm.mlir.global @differences(0 : i32) : i32")
  program("llvm.mlir.global @differences() : i32")
}

{
  both(checker("check" NR, $2, $3))
  for (before = 5; before <= 7; before += 2) {
    id = NR "_" before; formals = actuals = types = ""
    for (i = 0; i < before; i++) {
      formals = formals "%a" i ": i64, "; actuals = actuals "%k, "; types = types "i64, "
    }
    head = "(" formals "%x: " $2 ", %f: !llvm.ptr) -> " $2 " {\n"
    types = "(" types $2 ", !llvm.ptr) -> " $2
    check = "llvm.call @check" NR "(%x) : (" $2 ") -> ()\n"
    # The last argument shows that what follows the value is found too.
    library("llvm.func @relay" id head check "%k = llvm.mlir.zero : i64\n" \
      "%y = llvm.call %f(" actuals "%x, %f) : !llvm.ptr, " types "\n" \
      "llvm.call @check" NR "(%y) : (" $2 ") -> ()\nllvm.return %y : " $2 "\n}")
    program("llvm.func @relay" id types)
    program("llvm.func @echo" id head check "llvm.return %x : " $2 "\n}")
    main = main "%x" id " = llvm.mlir.constant(" $3 ") : " $2 "\n" \
      "%f" id " = llvm.mlir.addressof @echo" id " : !llvm.ptr\n" \
      "%y" id " = llvm.call @relay" id "(" actuals "%x" id ", %f" id ") : " types "\n" \
      "llvm.call @check" NR "(%y" id ") : (" $2 ") -> ()\n"
  }
}

END {
  program("llvm.func @main() -> i32 {\n%k = llvm.mlir.zero : i64\n" main \
    "%count = llvm.mlir.addressof @differences : !llvm.ptr\n" \
    "%total = llvm.load %count : !llvm.ptr -> i32\nllvm.return %total : i32\n}")
}
