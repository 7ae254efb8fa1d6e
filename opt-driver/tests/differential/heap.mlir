// Stands between a lowered module and the heap. New and freed buffers are filled with rubbish, and none is reused.
// Before a buffer are its size and a mark that it is alive, and after it is another mark.
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @memset(!llvm.ptr, i32, i64) -> !llvm.ptr
llvm.mlir.global internal @live_buffers(0 : i64) : i64

llvm.func @count_buffers(%change: i64) -> i64 {
  %counter = llvm.mlir.addressof @live_buffers : !llvm.ptr
  %old = llvm.load %counter : !llvm.ptr -> i64
  %new = llvm.add %old, %change : i64
  llvm.store %new, %counter : i64, !llvm.ptr
  llvm.return %new : i64
}

llvm.func @checked_malloc(%size: i64) -> !llvm.ptr {
  %margins = llvm.mlir.constant(24 : i64) : i64
  %mark = llvm.mlir.constant(90 : i32) : i32
  %one = llvm.mlir.constant(1 : i64) : i64
  %total = llvm.add %size, %margins : i64
  %start = llvm.call @malloc(%total) : (i64) -> !llvm.ptr
  %filled = llvm.call @memset(%start, %mark, %total) : (!llvm.ptr, i32, i64) -> !llvm.ptr
  llvm.store %size, %start : i64, !llvm.ptr
  %live = llvm.call @count_buffers(%one) : (i64) -> i64
  %buffer = llvm.getelementptr %start[16] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return %buffer : !llvm.ptr
}

llvm.func @checked_free(%buffer: !llvm.ptr) {
  %mark = llvm.mlir.constant(0x5A5A5A5A5A5A5A5A : i64) : i64
  %before = llvm.getelementptr %buffer[-8] : (!llvm.ptr) -> !llvm.ptr, i8
  %first = llvm.load %before {alignment = 1} : !llvm.ptr -> i64
  %is_alive = llvm.icmp "eq" %first, %mark : i64
  cf.assert %is_alive, "a buffer is freed twice, or was never allocated"
  %start = llvm.getelementptr %buffer[-16] : (!llvm.ptr) -> !llvm.ptr, i8
  %size = llvm.load %start : !llvm.ptr -> i64
  %after = llvm.getelementptr %buffer[%size] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %last = llvm.load %after {alignment = 1} : !llvm.ptr -> i64
  %is_whole = llvm.icmp "eq" %last, %mark : i64
  cf.assert %is_whole, "a buffer is written past its end"
  %rubbish = llvm.mlir.constant(221 : i32) : i32
  %filled = llvm.call @memset(%buffer, %rubbish, %size) : (!llvm.ptr, i32, i64) -> !llvm.ptr
  llvm.store %size, %before : i64, !llvm.ptr
  %minus_one = llvm.mlir.constant(-1 : i64) : i64
  %live = llvm.call @count_buffers(%minus_one) : (i64) -> i64
  llvm.return
}

llvm.func @checked_main() {
  llvm.call @main() : () -> ()
  %zero = llvm.mlir.constant(0 : i64) : i64
  %live = llvm.call @count_buffers(%zero) : (i64) -> i64
  %is_clean = llvm.icmp "eq" %live, %zero : i64
  cf.assert %is_clean, "a buffer leaks"
  llvm.return
}
