// IR that is not yet lowered, with descriptors that are passed and returned by value.

// REQUIRES: jit
// RUN: toy-runner %s --entry-point-result=void | FileCheck %s --strict-whitespace

func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefI16(memref<*xi16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefC32(memref<*xcomplex<f32>>)
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}

memref.global constant @pairs : memref<2xcomplex<f32>> = dense<[(1.0, 2.5), (3.0, -4.0)]>
memref.global constant @numbers : memref<2x3xf32> = dense<[[1.0, 2.5, 3.0], [4.0, 5.0, 6.0e10]]>
memref.global constant @single : memref<i16> = dense<-9>

func.func @right_part(%from: memref<2x3xf32>) -> (f32, memref<2x2xf32>) {
  %view = memref.subview %from[0, 1] [2, 2] [1, 1]
    : memref<2x3xf32> to memref<2x2xf32, strided<[3, 1], offset: 1>>
  %copy = memref.alloc() : memref<2x2xf32>
  memref.copy %view, %copy : memref<2x2xf32, strided<[3, 1], offset: 1>> to memref<2x2xf32>
  %corner = affine.load %from[0, 0] : memref<2x3xf32>
  return %corner, %copy : f32, memref<2x2xf32>
}

func.func @main() {
  %numbers = memref.get_global @numbers : memref<2x3xf32>
  %corner, %part = call @right_part(%numbers) : (memref<2x3xf32>) -> (f32, memref<2x2xf32>)
  affine.store %corner, %part[1, 0] : memref<2x2xf32>
  // CHECK: Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 2 offset = 0 sizes = [2, 2] strides = [2, 1] data =
  // CHECK-NEXT: {{^}}{{\[\[}}2.5,   3],
  // CHECK-NEXT: {{^}} [1,   6e+10]]
  %0 = memref.cast %part : memref<2x2xf32> to memref<*xf32>
  call @printMemrefF32(%0) : (memref<*xf32>) -> ()
  memref.dealloc %part : memref<2x2xf32>
  // CHECK-NEXT: rank = 0 offset = 0 sizes = [] strides = [] data =
  // CHECK-NEXT: [-9]
  %single = memref.get_global @single : memref<i16>
  %1 = memref.cast %single : memref<i16> to memref<*xi16>
  call @printMemrefI16(%1) : (memref<*xi16>) -> ()
  // CHECK-NEXT: sizes = [2] strides = [1] data =
  // CHECK-NEXT: [(1,2.5),  (3,-4)]
  %pairs = memref.get_global @pairs : memref<2xcomplex<f32>>
  %2 = memref.cast %pairs : memref<2xcomplex<f32>> to memref<*xcomplex<f32>>
  call @printMemrefC32(%2) : (memref<*xcomplex<f32>>) -> ()
  // CHECK-NEXT: rank = 2 offset = 0 sizes = [2, 3] strides = [3, 1]{{$}}
  %3 = memref.cast %numbers : memref<2x3xf32> to memref<*xf32>
  call @printMemrefShapeF32(%3) : (memref<*xf32>) -> ()
  return
}
