// From `-O2` on, the pass `optimize` runs first. Here it takes away the call of a function that nobody defines.

// REQUIRES: jit, cc, system-linux
// RUN: toy-translate --mlir-to-object -O2 %s -o %t.o && cc %t.o -o %t && %t
// RUN: toy-translate --mlir-to-object -O1 %s -o %t.o && not cc %t.o -o %t

func.func private @missing()

func.func private @is_wanted() -> i1 {
  %false = arith.constant false
  return %false : i1
}

func.func @main() {
  %wanted = call @is_wanted() : () -> i1
  scf.if %wanted { func.call @missing() : () -> () }
  return
}
