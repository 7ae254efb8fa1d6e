// RUN: toy-translate --mlir-to-cpp --declare-variables-at-top %s | FileCheck %s

// CHECK: void types(ssize_t v1, ptrdiff_t v2, _Float16 v3, __bf16 v4, Tensor<float, 2, 3> v5, std::tuple<int32_t, bool> v6) {
func.func @types(%a: !emitc.ssize_t, %b: !emitc.ptrdiff_t, %c: f16, %d: bf16, %e: tensor<2x3xf32>, %f: tuple<i32, i1>) {
  return
}

// CHECK: std::tuple<int32_t, float> pair(int32_t v1) {
// CHECK: std::tie(v2, v3) = split<int64_t, 4>(v1);
// CHECK-NEXT: return std::make_tuple(v2, v3);
func.func @pair(%a: i32) -> (i32, f32) {
  %0:2 = emitc.call_opaque "split"(%a) {template_args = [i64, 4 : i32]} : (i32) -> (i32, f32)
  return %0#0, %0#1 : i32, f32
}

// CHECK: int32_t choose(bool v1, int32_t v2, int32_t v3) {
// CHECK: if (v1) {
// CHECK-NEXT: v4 = v2;
// CHECK-NEXT: goto label2;
// CHECK-NEXT: } else {
// CHECK-NEXT: v4 = v3;
// CHECK-NEXT: goto label2;
// CHECK: label2:
// CHECK-NEXT: return v4;
func.func @choose(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^end(%a : i32), ^end(%b : i32)
^end(%chosen: i32):
  return %chosen : i32
}
