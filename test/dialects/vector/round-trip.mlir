// RUN: toy-opt %s --mlir-print-local-scope | FileCheck %s
// RUN: toy-opt %s --mlir-print-op-generic | toy-opt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @moves(
// CHECK-NEXT: %0 = vector.broadcast %arg0 : f32 to vector<f32>
// CHECK-NEXT: %1 = vector.shape_cast %arg1 : vector<2x4xf32> to vector<8xf32>
// CHECK-NEXT: %2 = vector.bitcast %arg1 : vector<2x4xf32> to vector<2x16xi8>
// CHECK-NEXT: %3 = vector.transpose %arg1, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
// CHECK-NEXT: %4 = vector.extract %arg1[%arg2] : vector<4xf32> from vector<2x4xf32>
// CHECK-NEXT: %5 = vector.insert %arg0, %arg1 [-1, %arg2] : f32 into vector<2x4xf32>
// CHECK-NEXT: %6 = vector.extract_strided_slice %4 {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
// CHECK-NEXT: %7 = vector.insert_strided_slice %6, %arg1 {offsets = [1, 2], strides = [1]} : vector<2xf32> into vector<2x4xf32>
// CHECK-NEXT: %8 = vector.shuffle %0, %0 [1, -1] : vector<f32>, vector<f32>
// CHECK-NEXT: %9 = vector.interleave %arg3, %arg3 : vector<[8]xf32> -> vector<[16]xf32>
// CHECK-NEXT: %res1, %res2 = vector.deinterleave %arg1 : vector<2x4xf32> -> vector<2x2xf32>
// CHECK-NEXT: %10:2 = vector.to_elements %6 : vector<2xf32>
// CHECK-NEXT: %11 = vector.from_elements %arg0, %arg0 : vector<2x1xf32>
// CHECK-NEXT: %12 = vector.step : vector<[4]xindex>
// CHECK-NEXT: %13 = vector.scalable.extract %arg3[4] : vector<4xf32> from vector<[8]xf32>
// CHECK-NEXT: %14 = vector.scalable.insert %4, %arg3[4] : vector<4xf32> into vector<[8]xf32>
// CHECK-NEXT: %c4 = arith.constant 4 : index
// CHECK-NEXT: %vscale = vector.vscale
// CHECK-NEXT: %c4_vscale = arith.muli %vscale, %c4 : index
// CHECK-NEXT: return
func.func @moves(%x: f32, %v: vector<2x4xf32>, %i: index, %s: vector<[8]xf32>) {
  %0 = vector.broadcast %x : f32 to vector<f32>
  %1 = vector.shape_cast %v : vector<2x4xf32> to vector<8xf32>
  %2 = vector.bitcast %v : vector<2x4xf32> to vector<2x16xi8>
  %3 = vector.transpose %v, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %4 = vector.extract %v[%i] : vector<4xf32> from vector<2x4xf32>
  %5 = vector.insert %x, %v [-1, %i] : f32 into vector<2x4xf32>
  %6 = vector.extract_strided_slice %4 {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %7 = vector.insert_strided_slice %6, %v {offsets = [1, 2], strides = [1]} : vector<2xf32> into vector<2x4xf32>
  %8 = vector.shuffle %0, %0 [1, -1] : vector<f32>, vector<f32>
  %9 = vector.interleave %s, %s : vector<[8]xf32> -> vector<[16]xf32>
  %10:2 = vector.deinterleave %v : vector<2x4xf32> -> vector<2x2xf32>
  %11:2 = vector.to_elements %6 : vector<2xf32>
  %12 = vector.from_elements %x, %x : vector<2x1xf32>
  %13 = vector.step : vector<[4]xindex>
  %14 = vector.scalable.extract %s[4] : vector<4xf32> from vector<[8]xf32>
  %15 = vector.scalable.insert %4, %s[4] : vector<4xf32> into vector<[8]xf32>
  %c4 = arith.constant 4 : index
  %16 = vector.vscale
  %17 = arith.muli %16, %c4 : index
  return
}

// CHECK-LABEL: @arithmetic(
// CHECK-NEXT: %0 = vector.fma %arg1, %arg1, %arg1 : vector<4xf32>
// CHECK-NEXT: %1 = vector.reduction <maxnumf>, %arg1, %arg0 fastmath<nnan> : vector<4xf32> into f32
// CHECK-NEXT: %2 = vector.multi_reduction <mul>, %arg2, %arg1 [0] : vector<4x4xf32> to vector<4xf32>
// CHECK-NEXT: %dest, %accumulated_value = vector.scan <add>, %arg2, %arg1 {inclusive = true, reduction_dim = 1 : i64} : vector<4x4xf32>, vector<4xf32>
// CHECK-NEXT: %3 = vector.outerproduct %arg1, %arg0 : vector<4xf32>, f32
// CHECK-NEXT: %4 = vector.outerproduct %arg1, %arg1, %arg2 {kind = #vector.kind<minimumf>} : vector<4xf32>, vector<4xf32>
// CHECK-NEXT: %5 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg1, %arg1, %arg0 {note} : vector<4xf32>, vector<4xf32> into f32
// CHECK-NEXT: return
func.func @arithmetic(%x: f32, %v: vector<4xf32>, %square: vector<4x4xf32>) {
  %0 = vector.fma %v, %v, %v : vector<4xf32>
  %1 = vector.reduction <maxnumf>, %v, %x fastmath<nnan> : vector<4xf32> into f32
  %2 = vector.multi_reduction <mul>, %square, %v [0] : vector<4x4xf32> to vector<4xf32>
  %3:2 = vector.scan <add>, %square, %v {inclusive = true, reduction_dim = 1} : vector<4x4xf32>, vector<4xf32>
  %4 = vector.outerproduct %v, %x : vector<4xf32>, f32
  %5 = vector.outerproduct %v, %v, %square {kind = #vector.kind<minimumf>} : vector<4xf32>, vector<4xf32>
  %6 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
                        iterator_types = ["reduction"]} %v, %v, %x {note} : vector<4xf32>, vector<4xf32> into f32
  return
}

// CHECK-LABEL: @masks(
// CHECK-NEXT: %0 = vector.constant_mask [1] : vector<i1>
// CHECK-NEXT: %1 = vector.create_mask %arg0 : vector<4xi1>
// CHECK-NEXT: %2 = vector.mask %1, %arg3 { vector.transfer_read %arg1[%arg0], %arg2 : tensor<?xf32>, vector<4xf32> } {note} : vector<4xi1> -> vector<4xf32>
// CHECK-NEXT: %3 = vector.mask %1 { vector.yield %arg3 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
// CHECK-NEXT: return
func.func @masks(%n: index, %t: tensor<?xf32>, %x: f32, %v: vector<4xf32>) {
  %0 = vector.constant_mask [1] : vector<i1>
  %1 = vector.create_mask %n : vector<4xi1>
  %2 = vector.mask %1, %v { vector.transfer_read %t[%n], %x : tensor<?xf32>, vector<4xf32> } {note} : vector<4xi1> -> vector<4xf32>
  %3 = vector.mask %1 { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// CHECK-LABEL: @memory(
// CHECK-NEXT: %0 = vector.load %arg0[%arg2] {nontemporal = true} : memref<8xf32>, vector<4xf32>
// CHECK-NEXT: vector.store %0, %arg0[%arg2] {alignment = 16 : i64} : memref<8xf32>, vector<4xf32>
// CHECK-NEXT: %1 = vector.maskedload %arg0[%arg2], %arg4, %0 : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
// CHECK-NEXT: vector.maskedstore %arg0[%arg2], %arg4, %0 : memref<8xf32>, vector<4xi1>, vector<4xf32>
// CHECK-NEXT: %2 = vector.expandload %arg0[%arg2], %arg4, %0 : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
// CHECK-NEXT: vector.compressstore %arg0[%arg2], %arg4, %0 : memref<8xf32>, vector<4xi1>, vector<4xf32>
// CHECK-NEXT: %3 = vector.gather %arg0[%arg2] [%arg5], %arg4, %0 : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
// CHECK-NEXT: %4 = vector.scatter %arg1[%arg2, %arg2] [%arg5], %arg4, %0 : tensor<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?x?xf32>
// CHECK-NEXT: %5 = vector.transfer_read %arg1[%arg2, %arg2], %arg3, %arg4 {in_bounds = [true, false], permutation_map = affine_map<(d0, d1) -> (0, d0)>} : tensor<?x?xf32>, vector<3x4xf32>
// CHECK-NEXT: %6 = vector.transfer_write %0, %arg1[%arg2, %arg2] : vector<4xf32>, tensor<?x?xf32>
// CHECK-NEXT: %7 = vector.type_cast %arg0 : memref<8xf32> to memref<vector<8xf32>>
// CHECK-NEXT: vector.print %0 : vector<4xf32> punctuation <comma>
// CHECK-NEXT: vector.print str "done\0A"
// CHECK-NEXT: return
func.func @memory(%m: memref<8xf32>, %t: tensor<?x?xf32>, %i: index, %x: f32, %mask: vector<4xi1>, %places: vector<4xi32>) {
  %0 = vector.load %m[%i] {nontemporal = true} : memref<8xf32>, vector<4xf32>
  vector.store %0, %m[%i] {alignment = 16} : memref<8xf32>, vector<4xf32>
  %1 = vector.maskedload %m[%i], %mask, %0 : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i], %mask, %0 : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %2 = vector.expandload %m[%i], %mask, %0 : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i], %mask, %0 : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.gather %m[%i] [%places], %mask, %0 : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %4 = vector.scatter %t[%i, %i] [%places], %mask, %0 : tensor<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?x?xf32>
  %5 = vector.transfer_read %t[%i, %i], %x, %mask {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (0, i)>}
      : tensor<?x?xf32>, vector<3x4xf32>
  %6 = vector.transfer_write %0, %t[%i, %i] {in_bounds = [false]} : vector<4xf32>, tensor<?x?xf32>
  %7 = vector.type_cast %m : memref<8xf32> to memref<vector<8xf32>>
  vector.print %0 : vector<4xf32> punctuation <comma>
  vector.print str "done\0A"
  return
}
