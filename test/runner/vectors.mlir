// Vectors of nine lanes, which take whole registers and one lane more.

// REQUIRES: jit
// RUN: toy-runner %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: toy-runner %s --entry-point-result=void -O2 | FileCheck %s --match-full-lines

!ints = vector<9xi32>
!bytes = vector<9xi8>
!floats = vector<9xf32>
!mask = vector<9xi1>
!pointers = vector<9x!llvm.ptr>

llvm.func @printI64(i64)
llvm.func @printF32(f32)
llvm.func @printComma()
llvm.func @printNewline()

llvm.func @show(%v: !ints) {
  %first = llvm.mlir.constant(0 : i8) : i8
  %one = llvm.mlir.constant(1 : i8) : i8
  %count = llvm.mlir.constant(9 : i8) : i8
  llvm.br ^lane(%first : i8)
^lane(%i: i8):
  %x = llvm.extractelement %v[%i : i8] : !ints
  %wide = llvm.sext %x : i32 to i64
  llvm.call @printI64(%wide) : (i64) -> ()
  llvm.call @printComma() : () -> ()
  %next = llvm.add %i, %one : i8
  %more = llvm.icmp "ult" %next, %count : i8
  llvm.cond_br %more, ^lane(%next : i8), ^done
^done:
  llvm.call @printNewline() : () -> ()
  llvm.return
}

llvm.func @number(%x: i32) {
  %wide = llvm.sext %x : i32 to i64
  llvm.call @printI64(%wide) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

// The arguments are -4 to 4, and 0 to 8.
llvm.func @arithmetic(%a: !ints, %steps: !ints) {
  // CHECK: 0, -3, -4, -3, 0, 5, 12, 21, 32,
  %product = llvm.mul %a, %steps : !ints
  llvm.call @show(%product) : (!ints) -> ()
  // CHECK-NEXT: -4, -6, -8, -8, 0, 32, 128, 384, 1024,
  %shifted = llvm.shl %a, %steps : !ints
  llvm.call @show(%shifted) : (!ints) -> ()
  // CHECK-NEXT: 252, 250, 248, 248, 0, 32, 128, 128, 0,
  %narrow = llvm.trunc %shifted : !ints to !bytes
  %wide = llvm.zext %narrow : !bytes to !ints
  llvm.call @show(%wide) : (!ints) -> ()
  // CHECK-NEXT: 12, 6, 2, 0, 0, 2, 6, 12, 20,
  %x = llvm.sitofp %a : !ints to !floats
  %y = llvm.intr.fmuladd(%x, %x, %x) : (!floats, !floats, !floats) -> !floats
  %double = llvm.fpext %y : !floats to vector<9xf64>
  %back = llvm.fptosi %double : vector<9xf64> to !ints
  llvm.call @show(%back) : (!ints) -> ()
  // A mask of floats chooses among doubles. The roots of negative numbers are unordered.
  // CHECK-NEXT: 12, 6, 2, 0, 7, 7, 7, 7, 7,
  %root = llvm.intr.sqrt(%x) : (!floats) -> !floats
  %mask = llvm.fcmp "ugt" %root, %x : !floats
  %sevens = llvm.mlir.constant(dense<7.0> : vector<9xf64>) : vector<9xf64>
  %chosen = llvm.select %mask, %double, %sevens : !mask, vector<9xf64>
  %whole = llvm.fptosi %chosen : vector<9xf64> to !ints
  llvm.call @show(%whole) : (!ints) -> ()
  // CHECK-NEXT: 15
  %bits = llvm.bitcast %mask : !mask to i9
  %word = llvm.zext %bits : i9 to i32
  llvm.call @number(%word) : (i32) -> ()
  // Not every processor multiplies registers of bytes.
  // CHECK-NEXT: 72
  %many = llvm.bitcast %a : !ints to vector<36xi8>
  %squares = llvm.mul %many, %many : vector<36xi8>
  %sum = "llvm.intr.vector.reduce.add"(%squares) : (vector<36xi8>) -> i8
  %total = llvm.sext %sum : i8 to i32
  llvm.call @number(%total) : (i32) -> ()
  llvm.return
}

llvm.func @rearranging(%a: !ints, %steps: !ints, %three: i32, %far: i64) {
  // CHECK-NEXT: 8, -4, 0, 4, 4, 1, -1, 7, -3,
  %mixed = llvm.shufflevector %a, %steps [17, 0, 9, 8, 13, 5, 3, 16, 1] : !ints
  llvm.call @show(%mixed) : (!ints) -> ()
  // CHECK-NEXT: -4, -3, -2, 3, 0, 1, 2, 3, 4,
  %changed = llvm.insertelement %three, %a[%three : i32] : !ints
  llvm.call @show(%changed) : (!ints) -> ()
  // A position out of range gives poison, and no fault.
  // CHECK-NEXT: {{-?[0-9]+}}
  %wild = llvm.insertelement %three, %a[%far : i64] : !ints
  %any = llvm.extractelement %wild[%far : i64] : !ints
  llvm.call @number(%any) : (i32) -> ()
  // CHECK-NEXT: 0, 3, 6, 1, 4, 7, 2, 5, 8,
  %turned = llvm.intr.matrix.transpose %steps {columns = 3 : i32, rows = 3 : i32} : !ints into !ints
  llvm.call @show(%turned) : (!ints) -> ()
  // CHECK-NEXT: 3, 6, 9, -6, 6, 18, -15, 6, 27,
  %product = llvm.intr.matrix.multiply %a, %steps {lhs_columns = 3 : i32, lhs_rows = 3 : i32, rhs_columns = 3 : i32} : (!ints, !ints) -> !ints
  llvm.call @show(%product) : (!ints) -> ()
  // CHECK-NEXT: -4, 0, -3, 1, -2, 2, -1, 3, 0,
  %both = "llvm.intr.vector.interleave2"(%a, %steps) : (!ints, !ints) -> vector<18xi32>
  %low = llvm.intr.vector.extract %both[0] : !ints from vector<18xi32>
  llvm.call @show(%low) : (!ints) -> ()
  // CHECK-NEXT: 0, 1, 2, 3, -4, -2, 0, 2, 4,
  %longer = llvm.intr.vector.insert %a, %both[9] : !ints into vector<18xi32>
  %halves = "llvm.intr.vector.deinterleave2"(%longer) : (vector<18xi32>) -> !llvm.struct<(!ints, !ints)>
  %odd = llvm.extractvalue %halves[1] : !llvm.struct<(!ints, !ints)>
  llvm.call @show(%odd) : (!ints) -> ()
  llvm.return
}

// In this order the ones are lost.
llvm.func @ordered_sum() {
  // CHECK-NEXT: 0
  %v = llvm.mlir.constant(dense<[1.0e8, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, -1.0e8]> : !floats) : !floats
  %start = llvm.mlir.constant(1.0 : f32) : f32
  %sum = "llvm.intr.vector.reduce.fadd"(%start, %v) : (f32, !floats) -> f32
  llvm.call @printF32(%sum) : (f32) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

// The mask sets the lanes 0 to 3, 5 and 8, and `none` sets no lane.
llvm.func @memory(%a: !ints, %steps: !ints, %mask: !mask, %none: !mask, %three: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %one x !ints : (i32) -> !llvm.ptr
  // CHECK-NEXT: -4, -3, -2, -1, 4, 1, 6, 7, 4,
  llvm.store %steps, %p : !ints, !llvm.ptr
  llvm.intr.masked.store %a, %p, %mask {alignment = 4 : i32} : !ints, !mask into !llvm.ptr
  %0 = llvm.load %p : !llvm.ptr -> !ints
  llvm.call @show(%0) : (!ints) -> ()
  // CHECK-NEXT: -4, -3, -2, -1, 4, 1, 6, 7, 4,
  llvm.store %a, %p : !ints, !llvm.ptr
  %1 = llvm.intr.masked.load %p, %mask, %steps {alignment = 4 : i32} : (!llvm.ptr, !mask, !ints) -> !ints
  llvm.call @show(%1) : (!ints) -> ()
  // CHECK-NEXT: -4, -3, -2, -1, 4, 0, 6, 7, 1,
  %2 = "llvm.intr.masked.expandload"(%p, %mask, %steps) : (!llvm.ptr, !mask, !ints) -> !ints
  llvm.call @show(%2) : (!ints) -> ()
  // CHECK-NEXT: 0, 1, 2, 3, 5, 8, 2, 3, 4,
  "llvm.intr.masked.compressstore"(%steps, %p, %mask) : (!ints, !llvm.ptr, !mask) -> ()
  %3 = llvm.load %p : !llvm.ptr -> !ints
  llvm.call @show(%3) : (!ints) -> ()

  // Nothing is at the addresses that are masked off.
  // CHECK-NEXT: 0, 1, 2, 3, 4, 5, 6, 7, 8,
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.intr.masked.store %a, %null, %none {alignment = 4 : i32} : !ints, !mask into !llvm.ptr
  %4 = llvm.intr.masked.load %null, %none, %steps {alignment = 4 : i32} : (!llvm.ptr, !mask, !ints) -> !ints
  llvm.call @show(%4) : (!ints) -> ()
  // CHECK-NEXT: 4, -3, -2, 1, 4, 1, 6, 7, 4,
  %places = "llvm.intr.abs"(%a) <{is_int_min_poison = false}> : (!ints) -> !ints
  %all = llvm.getelementptr %p[%places] : (!llvm.ptr, !ints) -> !pointers, i32
  %nulls = llvm.mlir.zero : !pointers
  %some = llvm.select %mask, %all, %nulls : !mask, !pointers
  llvm.intr.masked.scatter %a, %some, %mask {alignment = 4 : i32} : !ints, !mask into !pointers
  %5 = llvm.intr.masked.gather %some, %mask, %steps {alignment = 4 : i32} : (!pointers, !mask, !ints) -> !ints
  llvm.call @show(%5) : (!ints) -> ()
  // CHECK-NEXT: 0, 2, 4, -1, 0, 1, 2, 3, 4,
  llvm.store %steps, %p : !ints, !llvm.ptr
  %stride = llvm.mlir.constant(8 : i64) : i64
  %6 = "llvm.intr.experimental.vp.strided.load"(%p, %stride, %mask, %three) : (!llvm.ptr, i64, !mask, i32) -> !ints
  %7 = "llvm.intr.vp.merge"(%mask, %6, %a, %three) : (!mask, !ints, !ints, i32) -> !ints
  llvm.call @show(%7) : (!ints) -> ()

  // In memory, a mask has a bit for each lane.
  // CHECK-NEXT: 47
  llvm.store %mask, %p : !mask, !llvm.ptr
  %byte = llvm.load %p : !llvm.ptr -> i8
  %8 = llvm.zext %byte : i8 to i32
  llvm.call @number(%8) : (i32) -> ()
  // The size of a vector is a power of two, and so is its alignment.
  // CHECK-NEXT: 128
  %end = llvm.getelementptr %null[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, !ints)>
  %9 = llvm.ptrtoint %end : !llvm.ptr to i32
  llvm.call @number(%9) : (i32) -> ()
  llvm.return
}

llvm.func @predicated(%a: !ints, %steps: !ints, %mask: !mask, %three: i32) {
  // The divisor is zero in a lane that is masked off.
  // CHECK-NEXT: 15
  %length = llvm.mlir.constant(8 : i32) : i32
  %quotient = "llvm.intr.vp.sdiv"(%steps, %a, %mask, %length) : (!ints, !ints, !mask, i32) -> !ints
  %sum = "llvm.intr.vp.add"(%quotient, %steps, %mask, %length) : (!ints, !ints, !mask, i32) -> !ints
  %total = "llvm.intr.vp.reduce.add"(%three, %sum, %mask, %length) : (i32, !ints, !mask, i32) -> i32
  llvm.call @number(%total) : (i32) -> ()
  // CHECK-NEXT: 1, 1, 1, 1, 1, 0, 0, 0, 0,
  %active = llvm.intr.get.active.lane.mask %three, %length : i32, i32 to !mask
  %ones = llvm.zext %active : !mask to !ints
  llvm.call @show(%ones) : (!ints) -> ()
  llvm.return
}

// A value of this size is passed, returned and carried around a loop in memory.
!rows = !llvm.array<100 x !ints>
llvm.func @double_last(%rows: !rows) -> !rows {
  %row = llvm.extractvalue %rows[99] : !rows
  %twice = llvm.add %row, %row : !ints
  %changed = llvm.insertvalue %twice, %rows[99] : !rows
  llvm.return %changed : !rows
}

llvm.func @large(%steps: !ints) {
  %blank = llvm.mlir.zero : !rows
  %start = llvm.insertvalue %steps, %blank[99] : !rows
  %true = llvm.mlir.constant(true) : i1
  %false = llvm.mlir.constant(false) : i1
  llvm.br ^again(%start, %true : !rows, i1)
^again(%rows: !rows, %more: i1):
  %next = llvm.call @double_last(%rows) : (!rows) -> !rows
  llvm.cond_br %more, ^again(%next, %false : !rows, i1), ^done
^done:
  // CHECK-NEXT: 0, 4, 8, 12, 16, 20, 24, 28, 32,
  %row = llvm.extractvalue %next[99] : !rows
  llvm.call @show(%row) : (!ints) -> ()
  llvm.return
}

llvm.func @square(%v: vector<4xi32>) -> vector<4xi32> {
  %0 = llvm.mul %v, %v : vector<4xi32>
  llvm.return %0 : vector<4xi32>
}

llvm.func @main() {
  %a = llvm.mlir.constant(dense<[-4, -3, -2, -1, 0, 1, 2, 3, 4]> : !ints) : !ints
  %steps = llvm.intr.stepvector : !ints
  %mask = llvm.mlir.constant(dense<[1, 1, 1, 1, 0, 1, 0, 0, 1]> : !mask) : !mask
  %none = llvm.mlir.zero : !mask
  %three = llvm.mlir.constant(3 : i32) : i32
  %far = llvm.mlir.constant(1099511627776 : i64) : i64
  llvm.call @arithmetic(%a, %steps) : (!ints, !ints) -> ()
  llvm.call @rearranging(%a, %steps, %three, %far) : (!ints, !ints, i32, i64) -> ()
  llvm.call @ordered_sum() : () -> ()
  llvm.call @memory(%a, %steps, %mask, %none, %three) : (!ints, !ints, !mask, !mask, i32) -> ()
  llvm.call @predicated(%a, %steps, %mask, %three) : (!ints, !ints, !mask, i32) -> ()
  llvm.call @large(%steps) : (!ints) -> ()
  // CHECK-NEXT: 30
  %address = llvm.mlir.addressof @square : !llvm.ptr
  %four = llvm.intr.vector.extract %a[0] : vector<4xi32> from !ints
  %squares = llvm.call %address(%four) : !llvm.ptr, (vector<4xi32>) -> vector<4xi32>
  %sum = "llvm.intr.vector.reduce.add"(%squares) : (vector<4xi32>) -> i32
  llvm.call @number(%sum) : (i32) -> ()
  llvm.return
}
