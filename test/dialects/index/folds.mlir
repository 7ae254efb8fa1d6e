// RUN: toy-opt %s --canonicalize --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @identities
// CHECK-NEXT: %idx0 = index.constant 0
// CHECK-NEXT: return %arg0, %idx0
func.func @identities(%a: index) -> (index, index) {
  %zero = index.constant 0
  %one = index.constant 1
  %0 = index.add %zero, %a
  %1 = index.sub %0, %zero
  %2 = index.mul %1, %one
  %3 = index.mul %a, %zero
  return %2, %3 : index, index
}

// With 32 bits, each of these would come out otherwise, or be undefined.
// CHECK-LABEL: @depends_on_the_width
// CHECK: %true = index.bool.constant true
// CHECK: index.divu
// CHECK-NEXT: index.maxs
// CHECK-NEXT: index.shl
// CHECK-NEXT: index.shru
// CHECK-NEXT: index.cmp eq(
// CHECK-NEXT: index.rems
func.func @depends_on_the_width() -> (index, index, index, index, i1, index, i1) {
  %yes = index.bool.constant true
  %zero = index.constant 0
  %three = index.constant 3
  %forty = index.constant 40
  %negative = index.constant -1
  %large = index.constant 4294967296
  %0 = index.divu %negative, %three
  %1 = index.maxs %large, %three
  %2 = index.shl %three, %forty
  %3 = index.shru %negative, %three
  %4 = index.cmp eq(%large, %zero)
  %5 = index.rems %three, %zero
  return %0, %1, %2, %3, %4, %5, %yes : index, index, index, index, i1, index, i1
}

// The last would be another number with 32 bits.
// CHECK-LABEL: @casts
// CHECK-DAG: %[[SIGNED:.*]] = index.constant -1
// CHECK-DAG: %[[UNSIGNED:.*]] = index.constant 255
// CHECK-DAG: %[[WIDE:.*]] = arith.constant -1 : i64
// CHECK: %[[LEFT:.*]] = index.castu %[[SIGNED]]
// CHECK-NEXT: return %[[UNSIGNED]], %[[WIDE]], %[[LEFT]]
func.func @casts() -> (index, i64, i64) {
  %ones = arith.constant -1 : i8
  %0 = index.casts %ones : i8 to index
  %1 = index.castu %ones : i8 to index
  %2 = index.casts %0 : index to i64
  %3 = index.castu %0 : index to i64
  return %1, %2, %3 : index, i64, i64
}

// -----

func.func @no_index(%a: i32) {
  // expected-error @below {{operand type 'i32' and result type 'i64' are cast incompatible}}
  %0 = index.castu %a : i32 to i64
  return
}
