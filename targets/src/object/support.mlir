// The functions of `native/support.rs` that C compilers' own libraries lack. None may use an op that
// is itself translated to a call of one of them.

llvm.func @abort()

// The second stack is a list of blocks from `malloc`, each of which starts with the address of the one
// before. So a thread that ends leaves nothing to free.
llvm.mlir.global internal thread_local @__toy_stack_top(0) : i64

llvm.func @__toy_stack_save() -> !llvm.ptr {
  %top = llvm.mlir.addressof @__toy_stack_top : !llvm.ptr
  %block = llvm.load %top : !llvm.ptr -> !llvm.ptr
  llvm.return %block : !llvm.ptr
}

llvm.func @__toy_stack_restore(%mark: !llvm.ptr) {
  %top = llvm.mlir.addressof @__toy_stack_top : !llvm.ptr
  %latest = llvm.load %top : !llvm.ptr -> !llvm.ptr
  llvm.store %mark, %top : !llvm.ptr, !llvm.ptr
  llvm.br ^test(%latest : !llvm.ptr)
^test(%block: !llvm.ptr):
  %is_done = llvm.icmp "eq" %block, %mark : !llvm.ptr
  llvm.cond_br %is_done, ^done, ^pop
^pop:
  %before = llvm.load %block : !llvm.ptr -> !llvm.ptr
  llvm.call @free(%block) : (!llvm.ptr) -> ()
  llvm.br ^test(%before : !llvm.ptr)
^done:
  llvm.return
}

llvm.func @__toy_stack_allocate(%count: i64, %size: i64, %wanted: i64) -> !llvm.ptr {
  %eight = llvm.mlir.constant(8) : i64
  %alignment = llvm.intr.umax(%wanted, %eight) : (i64, i64) -> i64
  %wide_count = llvm.zext %count : i64 to i128
  %wide_size = llvm.zext %size : i64 to i128
  %product = llvm.mul %wide_count, %wide_size : i128
  %too_much = llvm.mlir.constant(0x4000000000000000 : i128) : i128
  %is_possible = llvm.icmp "ult" %product, %too_much : i128
  llvm.cond_br %is_possible, ^allocate, ^fail
^allocate:
  %bytes = llvm.trunc %product : i128 to i64
  %all = llvm.add %bytes, %alignment : i64
  %block = llvm.call @mlirAlignedAlloc(%alignment, %all) : (i64, i64) -> !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %is_refused = llvm.icmp "eq" %block, %null : !llvm.ptr
  llvm.cond_br %is_refused, ^fail, ^push
^push:
  %top = llvm.mlir.addressof @__toy_stack_top : !llvm.ptr
  %before = llvm.load %top : !llvm.ptr -> !llvm.ptr
  llvm.store %before, %block : !llvm.ptr, !llvm.ptr
  llvm.store %block, %top : !llvm.ptr, !llvm.ptr
  %memory = llvm.getelementptr %block[%alignment] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.return %memory : !llvm.ptr
^fail:
  llvm.call @abort() : () -> ()
  llvm.unreachable
}

// Whether the product of two unsigned numbers is more than `%limit`.
llvm.func @__toy_product_exceeds(%lhs: i128, %rhs: i128, %limit: i128) -> i1 {
  %one = llvm.mlir.constant(1 : i128) : i128
  %is_zero = llvm.icmp "ult" %rhs, %one : i128
  %divisor = llvm.select %is_zero, %one, %rhs : i1, i128
  %most = llvm.udiv %limit, %divisor : i128
  %is_more = llvm.icmp "ugt" %lhs, %most : i128
  %false = llvm.mlir.constant(false) : i1
  %exceeds = llvm.select %is_zero, %false, %is_more : i1, i1
  llvm.return %exceeds : i1
}

llvm.func @__toy_product_overflows_unsigned(%lhs: i128, %rhs: i128) -> i1 {
  %limit = llvm.mlir.constant(-1 : i128) : i128
  %overflows = llvm.call @__toy_product_exceeds(%lhs, %rhs, %limit) : (i128, i128, i128) -> i1
  llvm.return %overflows : i1
}

llvm.func @__toy_magnitude(%x: i128) -> i128 {
  %zero = llvm.mlir.constant(0 : i128) : i128
  %is_negative = llvm.icmp "slt" %x, %zero : i128
  %negated = llvm.sub %zero, %x : i128
  %magnitude = llvm.select %is_negative, %negated, %x : i1, i128
  llvm.return %magnitude : i128
}

llvm.func @__toy_product_overflows_signed(%lhs: i128, %rhs: i128) -> i1 {
  %sign = llvm.mlir.constant(127 : i128) : i128
  %largest = llvm.mlir.constant(0x7fffffffffffffffffffffffffffffff : i128) : i128
  %signs = llvm.xor %lhs, %rhs : i128
  %is_negative = llvm.lshr %signs, %sign : i128
  %limit = llvm.add %largest, %is_negative : i128
  %0 = llvm.call @__toy_magnitude(%lhs) : (i128) -> i128
  %1 = llvm.call @__toy_magnitude(%rhs) : (i128) -> i128
  %overflows = llvm.call @__toy_product_exceeds(%0, %1, %limit) : (i128, i128, i128) -> i1
  llvm.return %overflows : i1
}

llvm.func @__toy_narrow(%x: f64) -> f32 {
  %narrow = llvm.fptrunc %x : f64 to f32
  llvm.return %narrow : f32
}

// For each format: the bits of its fraction, the bits of infinity, the sign bit, and the exponent's bias.
!format = !llvm.array<4 x i64>
llvm.mlir.global internal constant @__toy_formats(dense<[
  [10, 0x7c00, 0x8000, 15], [7, 0x7f80, 0x8000, 127], [23, 0x7f800000, 0x80000000, 127],
  [52, 0x7ff0000000000000, 0x8000000000000000, 1023]]> : tensor<4x4xi64>) : !llvm.array<4 x array<4 x i64>>

llvm.func @__toy_format(%index: i64) -> !format {
  %formats = llvm.mlir.addressof @__toy_formats : !llvm.ptr
  %entry = llvm.getelementptr %formats[%index] : (!llvm.ptr, i64) -> !llvm.ptr, !format
  %format = llvm.load %entry : !llvm.ptr -> !format
  llvm.return %format : !format
}

// The bits of the float for `%magnitude` times two to the power of `%scale`.
llvm.func @__toy_round(%is_negative: i1, %magnitude: i128, %scale: i64, %to: i64, %rounding: i64) -> i64 {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %c62 = llvm.mlir.constant(62) : i64
  %c127 = llvm.mlir.constant(127) : i64
  %wide_zero = llvm.mlir.constant(0 : i128) : i128
  %c65 = llvm.mlir.constant(65 : i128) : i128
  %format = llvm.call @__toy_format(%to) : (i64) -> !format
  %precision = llvm.extractvalue %format[0] : !format
  %infinity = llvm.extractvalue %format[1] : !format
  %sign_bit = llvm.extractvalue %format[2] : !format
  %bias = llvm.extractvalue %format[3] : !format
  %sign = llvm.select %is_negative, %sign_bit, %zero : i1, i64
  %is_zero = llvm.icmp "eq" %magnitude, %wide_zero : i128
  llvm.cond_br %is_zero, ^signed(%zero : i64), ^normalize
^normalize:
  // The leading one goes to bit 62 of a word, whose lowest bit also stands for all that is cut off.
  %wide_zeros = "llvm.intr.ctlz"(%magnitude) <{is_zero_poison = false}> : (i128) -> i128
  %normal = llvm.shl %magnitude, %wide_zeros : i128
  %wide_high = llvm.lshr %normal, %c65 : i128
  %restored = llvm.shl %wide_high, %c65 : i128
  %is_cut = llvm.icmp "ne" %restored, %normal : i128
  %high = llvm.trunc %wide_high : i128 to i64
  %sticky = llvm.zext %is_cut : i1 to i64
  %word = llvm.or %high, %sticky : i64
  // The biased exponent, which stays at one for a number that is too small to be normal.
  %zeros = llvm.trunc %wide_zeros : i128 to i64
  %top = llvm.sub %c127, %zeros : i64
  %power = llvm.add %top, %scale : i64
  %biased = llvm.add %power, %bias : i64
  %exponent = llvm.intr.smax(%biased, %one) : (i64, i64) -> i64
  %shortfall = llvm.sub %exponent, %biased : i64
  %surplus = llvm.sub %c62, %precision : i64
  %wanted = llvm.add %surplus, %shortfall : i64
  // Far below the smallest number, all that matters is that it is not zero.
  %c63 = llvm.mlir.constant(63) : i64
  %is_tiny = llvm.icmp "sgt" %wanted, %c63 : i64
  %dropped = llvm.select %is_tiny, %c63, %wanted : i1, i64
  %digits = llvm.select %is_tiny, %one, %word : i1, i64
  %unit = llvm.shl %one, %dropped : i64
  %half = llvm.lshr %unit, %one : i64
  %almost_unit = llvm.sub %unit, %one : i64
  %almost_half = llvm.sub %half, %one : i64
  %cut = llvm.lshr %digits, %dropped : i64
  %is_odd = llvm.and %cut, %one : i64
  %to_even = llvm.add %almost_half, %is_odd : i64
  %upward = llvm.select %is_negative, %zero, %almost_unit : i1, i64
  %downward = llvm.select %is_negative, %almost_unit, %zero : i1, i64
  llvm.switch %rounding : i64, ^round(%to_even : i64) [
    1: ^round(%half : i64),
    2: ^round(%zero : i64),
    3: ^round(%upward : i64),
    4: ^round(%downward : i64)
  ]
^round(%increment: i64):
  %raised = llvm.add %digits, %increment : i64
  %kept = llvm.lshr %raised, %dropped : i64
  // The leading one adds itself to the exponent, and so does a carry.
  %below = llvm.sub %exponent, %one : i64
  %field = llvm.shl %below, %precision : i64
  %bits = llvm.add %field, %kept : i64
  %is_toward_zero = llvm.icmp "eq" %increment, %zero : i64
  %largest = llvm.sub %infinity, %one : i64
  %limit = llvm.select %is_toward_zero, %largest, %infinity : i1, i64
  %limited = llvm.intr.umin(%bits, %limit) : (i64, i64) -> i64
  llvm.br ^signed(%limited : i64)
^signed(%unsigned: i64):
  %result = llvm.or %sign, %unsigned : i64
  llvm.return %result : i64
}

llvm.func @__toy_from_unsigned(%x: i128, %to: i64) -> i64 {
  %false = llvm.mlir.constant(false) : i1
  %zero = llvm.mlir.constant(0) : i64
  %bits = llvm.call @__toy_round(%false, %x, %zero, %to, %zero) : (i1, i128, i64, i64, i64) -> i64
  llvm.return %bits : i64
}

llvm.func @__toy_from_signed(%x: i128, %to: i64) -> i64 {
  %zero = llvm.mlir.constant(0) : i64
  %wide_zero = llvm.mlir.constant(0 : i128) : i128
  %is_negative = llvm.icmp "slt" %x, %wide_zero : i128
  %magnitude = llvm.call @__toy_magnitude(%x) : (i128) -> i128
  %bits = llvm.call @__toy_round(%is_negative, %magnitude, %zero, %to, %zero) : (i1, i128, i64, i64, i64) -> i64
  llvm.return %bits : i64
}

llvm.func @__toy_convert(%bits: i64, %from: i64, %to: i64, %rounding: i64) -> i64 {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %format = llvm.call @__toy_format(%from) : (i64) -> !format
  %precision = llvm.extractvalue %format[0] : !format
  %infinity = llvm.extractvalue %format[1] : !format
  %sign_bit = llvm.extractvalue %format[2] : !format
  %bias = llvm.extractvalue %format[3] : !format
  %sign = llvm.and %bits, %sign_bit : i64
  %is_negative = llvm.icmp "ne" %sign, %zero : i64
  %unsigned = llvm.xor %bits, %sign : i64
  %is_finite = llvm.icmp "ult" %unsigned, %infinity : i64
  llvm.cond_br %is_finite, ^finite, ^special
^finite:
  %field = llvm.lshr %unsigned, %precision : i64
  %exponent = llvm.intr.umax(%field, %one) : (i64, i64) -> i64
  %below = llvm.sub %exponent, %one : i64
  %excess = llvm.shl %below, %precision : i64
  %digits = llvm.sub %unsigned, %excess : i64
  %magnitude = llvm.zext %digits : i64 to i128
  %power = llvm.sub %exponent, %bias : i64
  %scale = llvm.sub %power, %precision : i64
  %rounded = llvm.call @__toy_round(%is_negative, %magnitude, %scale, %to, %rounding) : (i1, i128, i64, i64, i64) -> i64
  llvm.return %rounded : i64
^special:
  // A NaN keeps the top of its payload, and becomes quiet.
  %c64 = llvm.mlir.constant(64) : i64
  %top_bit = llvm.mlir.constant(0x8000000000000000) : i64
  %new = llvm.call @__toy_format(%to) : (i64) -> !format
  %new_precision = llvm.extractvalue %new[0] : !format
  %new_infinity = llvm.extractvalue %new[1] : !format
  %new_sign_bit = llvm.extractvalue %new[2] : !format
  %up = llvm.sub %c64, %precision : i64
  %down = llvm.sub %c64, %new_precision : i64
  %payload = llvm.shl %unsigned, %up : i64
  %is_nan = llvm.icmp "ne" %payload, %zero : i64
  %quiet = llvm.or %payload, %top_bit : i64
  %aligned = llvm.select %is_nan, %quiet, %zero : i1, i64
  %fraction = llvm.lshr %aligned, %down : i64
  %new_sign = llvm.select %is_negative, %new_sign_bit, %zero : i1, i64
  %signed = llvm.or %new_sign, %new_infinity : i64
  %result = llvm.or %signed, %fraction : i64
  llvm.return %result : i64
}
