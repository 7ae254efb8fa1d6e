// RUN: toy-opt %s --convert-to-emitc --form-expressions | toy-translate --mlir-to-cpp \
// RUN:   | FileCheck %s
// RUN: toy-opt %s --convert-math-to-emitc=language-target=cpp11 --convert-scf-to-emitc \
// RUN:   --convert-arith-to-emitc --convert-memref-to-emitc --convert-func-to-emitc \
// RUN:   | FileCheck %s --check-prefix=STEPS --implicit-check-not='{{arith\.|scf\.|memref\.}}'

// CHECK-LABEL: float total(float v1[2][4], size_t v2) {
// CHECK: for (size_t [[I:i[0-9]+]] = 0; [[I]] < (4); [[I]] += 1) {
// CHECK: = v1[v2][[[I]]];
// CHECK: sqrtf(
// STEPS-LABEL: emitc.func @total
// STEPS: assign %{{.*}} : f32 to %[[SUM:.*]] : <f32>
// STEPS: for
// STEPS: load %[[SUM]]
// STEPS: call_opaque "std::sqrt"
// STEPS: assign %{{.*}} : f32 to %[[SUM]]
func.func @total(%rows: memref<2x4xf32>, %row: index) -> f32 {
  %zero = arith.constant 0.0 : f32
  %first = arith.constant 0 : index
  %end = arith.constant 4 : index
  %step = arith.constant 1 : index
  %0 = scf.for %i = %first to %end step %step iter_args(%sum = %zero) -> f32 {
    %x = memref.load %rows[%row, %i] : memref<2x4xf32>
    %root = math.sqrt %x : f32
    %next = arith.addf %sum, %root : f32
    scf.yield %next : f32
  }
  return %0 : f32
}

// CHECK-LABEL: int32_t wrap(
// CHECK-NEXT: return (int32_t) ((uint32_t) v1 * (uint32_t) v1);
func.func @wrap(%a: i32) -> i32 {
  %0 = arith.muli %a, %a : i32
  return %0 : i32
}

// Without their variables, the sum would not wrap and the shift would be of an `int`.
// CHECK-LABEL: bool narrow(
// CHECK-NEXT: uint8_t v2 = v1 + v1;
// CHECK-NEXT: return v2 < v1;
emitc.func @narrow(%a: ui8) -> i1 {
  %sum = add %a, %a : (ui8, ui8) -> ui8
  %carry = cmp lt, %sum, %a : (ui8, ui8) -> i1
  return %carry : i1
}

// CHECK-LABEL: int64_t wide(
// CHECK-NEXT: int64_t v2 = 1;
// CHECK-NEXT: return v2 << v1;
emitc.func @wide(%count: i64) -> i64 {
  %one = "emitc.constant"() {value = 1 : i64} : () -> i64
  %0 = bitwise_left_shift %one, %count : (i64, i64) -> i64
  return %0 : i64
}
