// Public and external symbols link under their own names, whatever else uses those names.
// REQUIRES: gcc, g++
// RUN: toy-opt %s --lower-to-emitc --verify-diagnostics | toy-translate --mlir-to-cpp > library.c
// RUN: LANGUAGES='c11 gnu17' bash %S/Inputs/link.sh library.c %S/Inputs/names.c
// RUN: g++ -Wall -Wextra -Werror -fsyntax-only -x c++ library.c

// The names of local variables.
memref.global @v2 : memref<i32> = dense<20>
func.func private @v3(i32) -> i32
func.func @v1(%x: i32) -> i32 {
  %place = memref.get_global @v2 : memref<i32>
  %0 = memref.load %place[] : memref<i32>
  %1 = arith.addi %x, %0 : i32
  %2 = call @v3(%1) : (i32) -> i32
  return %2 : i32
}

// Names like those of macros and types, and some that are.
func.func @FFT(%x: i32) -> i32 { return %x : i32 }
func.func @EOF(%x: i32) -> i32 { return %x : i32 }
func.func @M_PI(%x: i32) -> i32 { return %x : i32 }
func.func @linux(%x: i32) -> i32 { return %x : i32 }
func.func @div_t(%x: i32) -> i32 { return %x : i32 }
func.func @_step(%x: i32) -> i32 { return %x : i32 }

// Names that POSIX or GNU declare. The compiler must not take `ffs` for the one that it knows.
func.func @select(%x: i32) -> i32 { return %x : i32 }
func.func @ffs(%x: i32) -> i32 { return %x : i32 }
memref.global @y1 : memref<i32> = dense<5>
func.func private @random(i32) -> i32
func.func @index() -> i32 {
  %eight = arith.constant 8 : i32
  %0 = call @ffs(%eight) : (i32) -> i32
  %1 = call @random(%0) : (i32) -> i32
  return %1 : i32
}

// Words of C++.
func.func private @new(i32) -> i32
func.func @xor(%x: i32) -> i32 {
  %0 = call @new(%x) : (i32) -> i32
  return %0 : i32
}

// expected-warning @below {{C does not allow the name 'a.b'; it links as 'a_b'}}
func.func @a.b() { return }
// expected-warning @below {{it links as 'toy_double'}}
func.func @double() { return }
// expected-warning @below {{it links as 'toy_sinf'}}
func.func @sinf() { return }
// expected-warning @below {{it links as 'toy_int32_t'}}
func.func @int32_t() { return }
