// The helpers that `docs/running.md` lists, apart from those that `runtime.rs` makes from its tables.
// A descriptor is a row of words: two pointers, the offset, the sizes, and the strides.

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @dprintf(i32, !llvm.ptr, ...) -> i32
llvm.func @clock_gettime(i32, !llvm.ptr) -> i32
llvm.func @posix_memalign(!llvm.ptr, i64, i64) -> i32
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)

llvm.func weak @printF32(%x: f32) {
  %wide = llvm.fpext %x : f32 to f64
  llvm.call @printF64(%wide) : (f64) -> ()
  llvm.return
}

llvm.func @__toy_print_bits(%bits: i16, %format: i64) {
  %nearest = llvm.mlir.constant(0) : i64
  %f64 = llvm.mlir.constant(3) : i64
  %word = llvm.zext %bits : i16 to i64
  %wide = llvm.call @__toy_convert(%word, %format, %f64, %nearest) : (i64, i64, i64, i64) -> i64
  %x = llvm.bitcast %wide : i64 to f64
  llvm.call @printF64(%x) : (f64) -> ()
  llvm.return
}

llvm.func weak @printF16(%bits: i16) {
  %f16 = llvm.mlir.constant(0) : i64
  llvm.call @__toy_print_bits(%bits, %f16) : (i16, i64) -> ()
  llvm.return
}

llvm.func weak @printBF16(%bits: i16) {
  %bf16 = llvm.mlir.constant(1) : i64
  llvm.call @__toy_print_bits(%bits, %bf16) : (i16, i64) -> ()
  llvm.return
}

llvm.mlir.global internal constant @__toy_complex_format("(%g,%g)\00")
llvm.func @__toy_print_complex(%real: f64, %imaginary: f64) {
  %format = llvm.mlir.addressof @__toy_complex_format : !llvm.ptr
  llvm.call @printf(%format, %real, %imaginary) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64, f64) -> i32
  llvm.return
}

llvm.func @__toy_print_c64(%x: !llvm.array<2 x f64>) {
  %real = llvm.extractvalue %x[0] : !llvm.array<2 x f64>
  %imaginary = llvm.extractvalue %x[1] : !llvm.array<2 x f64>
  llvm.call @__toy_print_complex(%real, %imaginary) : (f64, f64) -> ()
  llvm.return
}

llvm.func @__toy_print_c32(%x: !llvm.array<2 x f32>) {
  %0 = llvm.extractvalue %x[0] : !llvm.array<2 x f32>
  %1 = llvm.extractvalue %x[1] : !llvm.array<2 x f32>
  %real = llvm.fpext %0 : f32 to f64
  %imaginary = llvm.fpext %1 : f32 to f64
  llvm.call @__toy_print_complex(%real, %imaginary) : (f64, f64) -> ()
  llvm.return
}

llvm.mlir.global internal constant @__toy_flops_format("%f GFLOPS\n\00")
llvm.func weak @printFlops(%flops: f64) {
  %errors = llvm.mlir.constant(2 : i32) : i32
  %format = llvm.mlir.addressof @__toy_flops_format : !llvm.ptr
  %billion = llvm.mlir.constant(1.0e9) : f64
  %rate = llvm.fdiv %flops, %billion : f64
  llvm.call @dprintf(%errors, %format, %rate) vararg(!llvm.func<i32 (i32, ptr, ...)>) : (i32, !llvm.ptr, f64) -> i32
  llvm.return
}

llvm.func weak @_mlir_ciface_nanoTime() -> i64 {
  %two = llvm.mlir.constant(2) : i64
  %time = llvm.alloca %two x i64 : (i64) -> !llvm.ptr
  %realtime = llvm.mlir.constant(0 : i32) : i32
  llvm.call @clock_gettime(%realtime, %time) : (i32, !llvm.ptr) -> i32
  %parts = llvm.load %time : !llvm.ptr -> !llvm.array<2 x i64>
  %seconds = llvm.extractvalue %parts[0] : !llvm.array<2 x i64>
  %rest = llvm.extractvalue %parts[1] : !llvm.array<2 x i64>
  %billion = llvm.mlir.constant(1000000000) : i64
  %whole = llvm.mul %seconds, %billion : i64
  %all = llvm.add %whole, %rest : i64
  llvm.return %all : i64
}

llvm.func weak @rtclock() -> f64 {
  %count = llvm.call @_mlir_ciface_nanoTime() : () -> i64
  %nanoseconds = llvm.sitofp %count : i64 to f64
  %billion = llvm.mlir.constant(1.0e9) : f64
  %seconds = llvm.fdiv %nanoseconds, %billion : f64
  llvm.return %seconds : f64
}

llvm.func weak @mlirAlloc(%size: i64) -> !llvm.ptr {
  %memory = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  llvm.return %memory : !llvm.ptr
}

llvm.func weak @mlirAlignedAlloc(%wanted: i64, %size: i64) -> !llvm.ptr {
  %eight = llvm.mlir.constant(8) : i64
  %slot = llvm.alloca %eight x i8 {alignment = 8} : (i64) -> !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.store %null, %slot : !llvm.ptr, !llvm.ptr
  %alignment = llvm.intr.umax(%wanted, %eight) : (i64, i64) -> i64
  llvm.call @posix_memalign(%slot, %alignment, %size) : (!llvm.ptr, i64, i64) -> i32
  %memory = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  llvm.return %memory : !llvm.ptr
}

llvm.func weak @mlirFree(%memory: !llvm.ptr) {
  llvm.call @free(%memory) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func weak @mlirAlignedFree(%memory: !llvm.ptr) {
  llvm.call @free(%memory) : (!llvm.ptr) -> ()
  llvm.return
}

// The ranked descriptor of an unranked memref.
llvm.func @__toy_descriptor(%memref: !llvm.ptr) -> !llvm.ptr {
  %field = llvm.getelementptr %memref[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %descriptor = llvm.load %field : !llvm.ptr -> !llvm.ptr
  llvm.return %descriptor : !llvm.ptr
}

// The size along `%axis`. The strides follow the sizes, so they have the axes from the rank on.
llvm.func @__toy_extent(%descriptor: !llvm.ptr, %axis: i64) -> i64 {
  %sizes = llvm.getelementptr %descriptor[3] : (!llvm.ptr) -> !llvm.ptr, i64
  %field = llvm.getelementptr %sizes[%axis] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %extent = llvm.load %field : !llvm.ptr -> i64
  llvm.return %extent : i64
}

// The address of the first element, if each has `%size` bytes.
llvm.func @__toy_first(%descriptor: !llvm.ptr, %size: i64) -> !llvm.ptr {
  %start = llvm.load %descriptor : !llvm.ptr -> !llvm.struct<(ptr, ptr, i64)>
  %base = llvm.extractvalue %start[1] : !llvm.struct<(ptr, ptr, i64)>
  %offset = llvm.extractvalue %start[2] : !llvm.struct<(ptr, ptr, i64)>
  %bytes = llvm.mul %offset, %size : i64
  %first = llvm.getelementptr %base[%bytes] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.return %first : !llvm.ptr
}

// The address that is one step along `%axis` from `%at`.
llvm.func @__toy_step(%rank: i64, %descriptor: !llvm.ptr, %size: i64, %axis: i64, %at: !llvm.ptr) -> !llvm.ptr {
  %index = llvm.add %rank, %axis : i64
  %stride = llvm.call @__toy_extent(%descriptor, %index) : (!llvm.ptr, i64) -> i64
  %bytes = llvm.mul %stride, %size : i64
  %next = llvm.getelementptr %at[%bytes] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.return %next : !llvm.ptr
}

llvm.func @__toy_print_extents(%descriptor: !llvm.ptr, %start: i64, %count: i64) {
  %one = llvm.mlir.constant(1) : i64
  %end = llvm.add %start, %count : i64
  %is_empty = llvm.icmp "eq" %start, %end : i64
  llvm.cond_br %is_empty, ^done, ^print(%start : i64)
^print(%axis: i64):
  %extent = llvm.call @__toy_extent(%descriptor, %axis) : (!llvm.ptr, i64) -> i64
  llvm.call @printI64(%extent) : (i64) -> ()
  %next = llvm.add %axis, %one : i64
  %is_last = llvm.icmp "eq" %next, %end : i64
  llvm.cond_br %is_last, ^done, ^separate
^separate:
  llvm.call @printComma() : () -> ()
  llvm.br ^print(%next : i64)
^done:
  llvm.return
}

llvm.func @__toy_print_heading(%rank: i64, %descriptor: !llvm.ptr) {
  %zero = llvm.mlir.constant(0) : i64
  %start = llvm.load %descriptor : !llvm.ptr -> !llvm.array<3 x i64>
  %base = llvm.extractvalue %start[1] : !llvm.array<3 x i64>
  %offset = llvm.extractvalue %start[2] : !llvm.array<3 x i64>
  llvm.call @__toy_print_base(%base) : (i64) -> ()
  llvm.call @__toy_print_rank(%rank) : (i64) -> ()
  llvm.call @__toy_print_offset(%offset) : (i64) -> ()
  llvm.call @__toy_print_extents(%descriptor, %zero, %rank) : (!llvm.ptr, i64, i64) -> ()
  llvm.call @__toy_print_strides() : () -> ()
  llvm.call @__toy_print_extents(%descriptor, %rank, %rank) : (!llvm.ptr, i64, i64) -> ()
  llvm.call @__toy_print_close() : () -> ()
  llvm.return
}

llvm.func @__toy_print_shape(%memref: !llvm.ptr) {
  %rank = llvm.load %memref : !llvm.ptr -> i64
  %descriptor = llvm.call @__toy_descriptor(%memref) : (!llvm.ptr) -> !llvm.ptr
  llvm.call @__toy_print_unranked() : () -> ()
  llvm.call @__toy_print_heading(%rank, %descriptor) : (i64, !llvm.ptr) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

// Prints, in brackets, the part that starts at `%first` and has the dimensions from `%axis` on.
llvm.mlir.global internal constant @__toy_gap_format(", %.*s%*s\00")
llvm.mlir.global internal constant @__toy_newline("\n\00")
llvm.func @__toy_print_part(%rank: i64, %descriptor: !llvm.ptr, %size: i64, %print: !llvm.ptr, %axis: i64, %first: !llvm.ptr) {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %inner = llvm.add %axis, %one : i64
  %has_rows = llvm.icmp "slt" %inner, %rank : i64
  llvm.call @__toy_print_open() : () -> ()
  %is_scalar = llvm.icmp "eq" %rank, %zero : i64
  llvm.cond_br %is_scalar, ^element(%one, %first : i64, !llvm.ptr), ^start
^start:
  %count = llvm.call @__toy_extent(%descriptor, %axis) : (!llvm.ptr, i64) -> i64
  %is_empty = llvm.icmp "sle" %count, %zero : i64
  llvm.cond_br %is_empty, ^done, ^item(%count, %first : i64, !llvm.ptr)
^item(%items: i64, %item: !llvm.ptr):
  llvm.cond_br %has_rows, ^row, ^element(%items, %item : i64, !llvm.ptr)
^row:
  llvm.call @__toy_print_part(%rank, %descriptor, %size, %print, %inner, %item) : (i64, !llvm.ptr, i64, !llvm.ptr, i64, !llvm.ptr) -> ()
  llvm.br ^printed(%items, %item : i64, !llvm.ptr)
^element(%elements: i64, %element: !llvm.ptr):
  llvm.call %print(%element) : !llvm.ptr, (!llvm.ptr) -> ()
  llvm.br ^printed(%elements, %element : i64, !llvm.ptr)
^printed(%left: i64, %at: !llvm.ptr):
  %is_last = llvm.icmp "eq" %left, %one : i64
  llvm.cond_br %is_last, ^done, ^separate
^separate:
  %format = llvm.mlir.addressof @__toy_gap_format : !llvm.ptr
  %newline = llvm.mlir.addressof @__toy_newline : !llvm.ptr
  %nothing = llvm.getelementptr %newline[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %breaks = llvm.zext %has_rows : i1 to i32
  %indent = llvm.trunc %inner : i64 to i32
  llvm.call @printf(%format, %breaks, %newline, %indent, %nothing) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, !llvm.ptr, i32, !llvm.ptr) -> i32
  %fewer = llvm.sub %left, %one : i64
  %next = llvm.call @__toy_step(%rank, %descriptor, %size, %axis, %at) : (i64, !llvm.ptr, i64, i64, !llvm.ptr) -> !llvm.ptr
  llvm.br ^item(%fewer, %next : i64, !llvm.ptr)
^done:
  llvm.call @__toy_print_close() : () -> ()
  llvm.return
}

llvm.func @__toy_print_memref(%rank: i64, %descriptor: !llvm.ptr, %size: i64, %print: !llvm.ptr) {
  %zero = llvm.mlir.constant(0) : i64
  llvm.call @__toy_print_heading(%rank, %descriptor) : (i64, !llvm.ptr) -> ()
  llvm.call @__toy_print_data() : () -> ()
  %first = llvm.call @__toy_first(%descriptor, %size) : (!llvm.ptr, i64) -> !llvm.ptr
  llvm.call @__toy_print_part(%rank, %descriptor, %size, %print, %zero, %first) : (i64, !llvm.ptr, i64, !llvm.ptr, i64, !llvm.ptr) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

llvm.func @__toy_copy_part(%rank: i64, %source: !llvm.ptr, %target: !llvm.ptr, %size: i64, %axis: i64, %from: !llvm.ptr, %to: !llvm.ptr) {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %is_element = llvm.icmp "eq" %axis, %rank : i64
  llvm.cond_br %is_element, ^element, ^start
^element:
  "llvm.intr.memmove"(%to, %from, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
^start:
  %inner = llvm.add %axis, %one : i64
  %count = llvm.call @__toy_extent(%source, %axis) : (!llvm.ptr, i64) -> i64
  llvm.br ^test(%count, %from, %to : i64, !llvm.ptr, !llvm.ptr)
^test(%left: i64, %read: !llvm.ptr, %write: !llvm.ptr):
  %is_done = llvm.icmp "sle" %left, %zero : i64
  llvm.cond_br %is_done, ^done, ^part
^part:
  llvm.call @__toy_copy_part(%rank, %source, %target, %size, %inner, %read, %write) : (i64, !llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
  %fewer = llvm.sub %left, %one : i64
  %next_read = llvm.call @__toy_step(%rank, %source, %size, %axis, %read) : (i64, !llvm.ptr, i64, i64, !llvm.ptr) -> !llvm.ptr
  %next_write = llvm.call @__toy_step(%rank, %target, %size, %axis, %write) : (i64, !llvm.ptr, i64, i64, !llvm.ptr) -> !llvm.ptr
  llvm.br ^test(%fewer, %next_read, %next_write : i64, !llvm.ptr, !llvm.ptr)
^done:
  llvm.return
}

llvm.func weak @memrefCopy(%size: i64, %unranked_source: !llvm.ptr, %unranked_target: !llvm.ptr) {
  %zero = llvm.mlir.constant(0) : i64
  %rank = llvm.load %unranked_source : !llvm.ptr -> i64
  %source = llvm.call @__toy_descriptor(%unranked_source) : (!llvm.ptr) -> !llvm.ptr
  %target = llvm.call @__toy_descriptor(%unranked_target) : (!llvm.ptr) -> !llvm.ptr
  %from = llvm.call @__toy_first(%source, %size) : (!llvm.ptr, i64) -> !llvm.ptr
  %to = llvm.call @__toy_first(%target, %size) : (!llvm.ptr, i64) -> !llvm.ptr
  llvm.call @__toy_copy_part(%rank, %source, %target, %size, %zero, %from, %to) : (i64, !llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

