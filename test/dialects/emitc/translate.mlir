// RUN: toy-translate %s --mlir-to-cpp --declare-variables-at-top | FileCheck %s --match-full-lines
// RUN: not toy-translate %s --mlir-to-cpp 2>&1 | FileCheck %s --check-prefix=REFUSED

// CHECK: int32_t outside(float);
func.func private @outside(f32) -> i32

// CHECK: int32_t signs(int32_t v1) {
// CHECK-NEXT: return (v1 - - -1) * (v1 - - -1);
func.func @signs(%a: i32) -> i32 {
  %0 = emitc.expression %a : (i32) -> i32 {
    %negative = "emitc.constant"() {value = -1 : i32} : () -> i32
    %positive = unary_minus %negative : (i32) -> i32
    %less = sub %a, %positive : (i32, i32) -> i32
    %square = mul %less, %less : (i32, i32) -> i32
    yield %square : i32
  }
  return %0 : i32
}

// CHECK: (*v1).x = v2;
// CHECK-NEXT: scale((v2 + v2) * 2);
func.func @parentheses(%p: !emitc.ptr<!emitc.opaque<"point">>, %a: i32) {
  %point = emitc.dereference %p : !emitc.ptr<!emitc.opaque<"point">>
  %x = "emitc.member"(%point) {member = "x"}
      : (!emitc.lvalue<!emitc.opaque<"point">>) -> !emitc.lvalue<i32>
  emitc.assign %a : i32 to %x : <i32>
  %sum = emitc.expression %a : (i32) -> i32 {
    %0 = add %a, %a : (i32, i32) -> i32
    yield %0 : i32
  }
  emitc.verbatim "scale({} * 2);" args %sum : i32
  return
}

// CHECK: label2:
// CHECK-NEXT: {
// CHECK-NEXT: int8_t next0 = v4;
// CHECK-NEXT: int8_t next1 = v3;
// CHECK-NEXT: v3 = next0;
// CHECK-NEXT: v4 = next1;
// CHECK-NEXT: }
// CHECK-NEXT: goto label2;
// REFUSED: :[[@LINE+1]]:1: error: 'func.func' op with multiple blocks needs variables declared at top
func.func @swap(%a: i8, %b: i8) {
  cf.br ^again(%a, %b : i8, i8)
^again(%x: i8, %y: i8):
  cf.br ^again(%y, %x : i8, i8)
}
