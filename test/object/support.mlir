// An object file has support functions of its own. On random bits, they agree with those of the JIT.

// REQUIRES: jit, cc
// RUN: toy-runner %s --entry-point-result=void > %t.expected
// RUN: toy-translate --mlir-to-object %s -o %t.o && cc %t.o -lm -o %t
// RUN: %t | cmp - %t.expected

func.func private @printU64(i64)
func.func private @printNewline()

func.func private @show(%x: i128) {
  %low = arith.trunci %x : i128 to i64
  call @printU64(%low) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @main() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %rounds = arith.constant 4000 : index
  %factor = arith.constant 0x2360ed051fc65da44385df649fccf645 : i128
  %c64 = arith.constant 64 : i128
  %c121 = arith.constant 121 : i128
  %c127 = arith.constant 127 : i128
  scf.for %round = %zero to %rounds step %one iter_args(%state = %factor) -> i128 {
    %next = arith.muli %state, %factor : i128
    %shift = arith.shrui %state, %c121 : i128
    %integer = arith.shrsi %next, %shift : i128
    // Few leading bits make for ties, and for infinities and zeros.
    %top = arith.shli %integer, %shift : i128
    %high = arith.shrui %top, %c64 : i128
    %word = arith.trunci %high : i128 to i64
    %c32 = arith.constant 32 : i64
    %upper = arith.shrui %word, %c32 : i64
    %half = arith.trunci %upper : i64 to i32
    %float = arith.bitcast %half : i32 to f32
    %any = arith.bitcast %word : i64 to f64
    %near = arith.extf %float : f32 to f64
    %is_odd = arith.index_cast %round : index to i1
    %double = arith.select %is_odd, %any, %near : f64
    %f16_to_nearest_even = arith.truncf %double to_nearest_even : f64 to f16
    %bits_f16_to_nearest_even = arith.bitcast %f16_to_nearest_even : f16 to i16
    %wide_f16_to_nearest_even = arith.extui %bits_f16_to_nearest_even : i16 to i128
    func.call @show(%wide_f16_to_nearest_even) : (i128) -> ()
    %f16_to_nearest_away = arith.truncf %double to_nearest_away : f64 to f16
    %bits_f16_to_nearest_away = arith.bitcast %f16_to_nearest_away : f16 to i16
    %wide_f16_to_nearest_away = arith.extui %bits_f16_to_nearest_away : i16 to i128
    func.call @show(%wide_f16_to_nearest_away) : (i128) -> ()
    %f16_toward_zero = arith.truncf %double toward_zero : f64 to f16
    %bits_f16_toward_zero = arith.bitcast %f16_toward_zero : f16 to i16
    %wide_f16_toward_zero = arith.extui %bits_f16_toward_zero : i16 to i128
    func.call @show(%wide_f16_toward_zero) : (i128) -> ()
    %f16_upward = arith.truncf %double upward : f64 to f16
    %bits_f16_upward = arith.bitcast %f16_upward : f16 to i16
    %wide_f16_upward = arith.extui %bits_f16_upward : i16 to i128
    func.call @show(%wide_f16_upward) : (i128) -> ()
    %f16_downward = arith.truncf %double downward : f64 to f16
    %bits_f16_downward = arith.bitcast %f16_downward : f16 to i16
    %wide_f16_downward = arith.extui %bits_f16_downward : i16 to i128
    func.call @show(%wide_f16_downward) : (i128) -> ()
    %bf16_to_nearest_even = arith.truncf %float to_nearest_even : f32 to bf16
    %bits_bf16_to_nearest_even = arith.bitcast %bf16_to_nearest_even : bf16 to i16
    %wide_bf16_to_nearest_even = arith.extui %bits_bf16_to_nearest_even : i16 to i128
    func.call @show(%wide_bf16_to_nearest_even) : (i128) -> ()
    %bf16_to_nearest_away = arith.truncf %float to_nearest_away : f32 to bf16
    %bits_bf16_to_nearest_away = arith.bitcast %bf16_to_nearest_away : bf16 to i16
    %wide_bf16_to_nearest_away = arith.extui %bits_bf16_to_nearest_away : i16 to i128
    func.call @show(%wide_bf16_to_nearest_away) : (i128) -> ()
    %bf16_toward_zero = arith.truncf %float toward_zero : f32 to bf16
    %bits_bf16_toward_zero = arith.bitcast %bf16_toward_zero : bf16 to i16
    %wide_bf16_toward_zero = arith.extui %bits_bf16_toward_zero : i16 to i128
    func.call @show(%wide_bf16_toward_zero) : (i128) -> ()
    %bf16_upward = arith.truncf %float upward : f32 to bf16
    %bits_bf16_upward = arith.bitcast %bf16_upward : bf16 to i16
    %wide_bf16_upward = arith.extui %bits_bf16_upward : i16 to i128
    func.call @show(%wide_bf16_upward) : (i128) -> ()
    %bf16_downward = arith.truncf %float downward : f32 to bf16
    %bits_bf16_downward = arith.bitcast %bf16_downward : bf16 to i16
    %wide_bf16_downward = arith.extui %bits_bf16_downward : i16 to i128
    func.call @show(%wide_bf16_downward) : (i128) -> ()
    %f32_to_nearest_even = arith.truncf %double to_nearest_even : f64 to f32
    %bits_f32_to_nearest_even = arith.bitcast %f32_to_nearest_even : f32 to i32
    %wide_f32_to_nearest_even = arith.extui %bits_f32_to_nearest_even : i32 to i128
    func.call @show(%wide_f32_to_nearest_even) : (i128) -> ()
    %f32_to_nearest_away = arith.truncf %double to_nearest_away : f64 to f32
    %bits_f32_to_nearest_away = arith.bitcast %f32_to_nearest_away : f32 to i32
    %wide_f32_to_nearest_away = arith.extui %bits_f32_to_nearest_away : i32 to i128
    func.call @show(%wide_f32_to_nearest_away) : (i128) -> ()
    %f32_toward_zero = arith.truncf %double toward_zero : f64 to f32
    %bits_f32_toward_zero = arith.bitcast %f32_toward_zero : f32 to i32
    %wide_f32_toward_zero = arith.extui %bits_f32_toward_zero : i32 to i128
    func.call @show(%wide_f32_toward_zero) : (i128) -> ()
    %f32_upward = arith.truncf %double upward : f64 to f32
    %bits_f32_upward = arith.bitcast %f32_upward : f32 to i32
    %wide_f32_upward = arith.extui %bits_f32_upward : i32 to i128
    func.call @show(%wide_f32_upward) : (i128) -> ()
    %f32_downward = arith.truncf %double downward : f64 to f32
    %bits_f32_downward = arith.bitcast %f32_downward : f32 to i32
    %wide_f32_downward = arith.extui %bits_f32_downward : i32 to i128
    func.call @show(%wide_f32_downward) : (i128) -> ()
    %signed = arith.sitofp %integer : i128 to f64
    %bits_signed = arith.bitcast %signed : f64 to i64
    %wide_signed = arith.extui %bits_signed : i64 to i128
    func.call @show(%wide_signed) : (i128) -> ()
    %unsigned = arith.uitofp %integer : i128 to f32
    %bits_unsigned = arith.bitcast %unsigned : f32 to i32
    %wide_unsigned = arith.extui %bits_unsigned : i32 to i128
    func.call @show(%wide_unsigned) : (i128) -> ()
    %small = arith.sitofp %integer : i128 to f16
    %bits_small = arith.bitcast %small : f16 to i16
    %wide_small = arith.extui %bits_small : i16 to i128
    func.call @show(%wide_small) : (i128) -> ()
    %rest = arith.subi %c127, %shift : i128
    %other = arith.shrsi %state, %rest : i128
    %0 = "llvm.intr.smul.with.overflow"(%integer, %other) : (i128, i128) -> !llvm.struct<(i128, i1)>
    %1 = "llvm.intr.umul.with.overflow"(%integer, %other) : (i128, i128) -> !llvm.struct<(i128, i1)>
    %2 = llvm.extractvalue %0[1] : !llvm.struct<(i128, i1)>
    %3 = llvm.extractvalue %1[1] : !llvm.struct<(i128, i1)>
    %4 = arith.extui %2 : i1 to i128
    %5 = arith.extui %3 : i1 to i128
    func.call @show(%4) : (i128) -> ()
    func.call @show(%5) : (i128) -> ()
    %quotient = arith.divsi %integer, %c121 : i128
    func.call @show(%quotient) : (i128) -> ()
    scf.yield %next : i128
  }
  return
}
