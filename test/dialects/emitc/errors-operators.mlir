// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @f(%p: !emitc.ptr<i32>) {
  // expected-error @+1 {{'emitc.add' op requires that at most one operand is a pointer}}
  %0 = emitc.add %p, %p : (!emitc.ptr<i32>, !emitc.ptr<i32>) -> !emitc.ptr<i32>
  return
}

// -----

func.func @f(%x: f32, %p: !emitc.ptr<i32>) {
  // expected-error @+1 {{'emitc.add' op requires that one operand is an integer or of opaque type if the other is a pointer}}
  %0 = emitc.add %x, %p : (f32, !emitc.ptr<i32>) -> !emitc.ptr<i32>
  return
}

// -----

func.func @f(%k: i32, %p: !emitc.ptr<i32>) {
  // expected-error @+1 {{'emitc.sub' op rhs can only be a pointer if lhs is a pointer}}
  %0 = emitc.sub %k, %p : (i32, !emitc.ptr<i32>) -> i32
  return
}

// -----

func.func @f(%p: !emitc.ptr<i32>, %x: f32) {
  // expected-error @+1 {{'emitc.sub' op requires that rhs is an integer, pointer or of opaque type if lhs is a pointer}}
  %0 = emitc.sub %p, %x : (!emitc.ptr<i32>, f32) -> !emitc.ptr<i32>
  return
}

// -----

func.func @f(%p: !emitc.ptr<i32>) {
  // expected-error @+1 {{'emitc.sub' op requires that the result is an integer, ptrdiff_t or of opaque type if lhs and rhs are pointers}}
  %0 = emitc.sub %p, %p : (!emitc.ptr<i32>, !emitc.ptr<i32>) -> f32
  return
}

// -----

func.func @f(%p: !emitc.ptr<i32>) {
  // expected-error @+1 {{'emitc.apply' op applicable operator must not be empty}}
  %0 = emitc.apply ""(%p) : (!emitc.ptr<i32>) -> i32
  return
}

// -----

func.func @f(%p: !emitc.ptr<i32>) {
  // expected-error @+1 {{'emitc.apply' op applicable operator is illegal}}
  %0 = emitc.apply "!"(%p) : (!emitc.ptr<i32>) -> i32
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.apply' op operand type must be an lvalue when applying `&`}}
  %0 = emitc.apply "&"(%k) : (i32) -> !emitc.ptr<i32>
  return
}

// -----

func.func @f(%v: !emitc.lvalue<i32>) {
  // expected-error @+1 {{'emitc.apply' op result type must be a pointer when applying `&`}}
  %0 = emitc.apply "&"(%v) : (!emitc.lvalue<i32>) -> i32
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.apply' op operand type must be a pointer when applying `*`}}
  %0 = emitc.apply "*"(%k) : (i32) -> i32
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{custom op 'emitc.expression' expected function type}}
  %0 = emitc.expression %k : i32 {}
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{custom op 'emitc.expression' expected single return type}}
  emitc.expression %k : (i32) -> () {}
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.expression' op must yield a value at termination}}
  %0 = emitc.expression %k : (i32) -> i32 {
    emitc.yield
  }
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.expression' op yielded value has no defining op}}
  %0 = emitc.expression %k : (i32) -> i32 {
    emitc.yield %k : i32
  }
  return
}

// -----

func.func @f(%k: i32) {
  %0 = arith.addi %k, %k : i32
  // expected-error @+1 {{'emitc.expression' op yielded value not defined within expression}}
  %1 = "emitc.expression"() ({
    emitc.yield %0 : i32
  }) : () -> i32
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.expression' op requires yielded type to match return type}}
  %0 = emitc.expression %k : (i32) -> f32 {
    %1 = unary_minus %k : (i32) -> i32
    yield %1 : i32
  }
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{'emitc.expression' op requires one block argument of the same type for each operand}}
  %0 = "emitc.expression"(%x) ({
  ^bb0(%y: i32):
    %1 = emitc.unary_minus %y : (i32) -> i32
    emitc.yield %1 : i32
  }) : (f32) -> i32
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.expression' op contains an unsupported operation}}
  %0 = emitc.expression %k : (i32) -> i32 {
    %1 = arith.addi %k, %k : i32
    yield %1 : i32
  }
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.expression' op requires exactly one result for each operation}}
  %0 = emitc.expression %k : (i32) -> i32 {
    call_opaque "abort"() : () -> ()
    %1 = unary_minus %k : (i32) -> i32
    yield %1 : i32
  }
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.expression' op contains an unused operation}}
  %0 = emitc.expression %k : (i32) -> i32 {
    %1 = unary_plus %k : (i32) -> i32
    %2 = unary_minus %k : (i32) -> i32
    yield %2 : i32
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'emitc.expression' op requires exactly one use for operations with side effects}}
  %0 = emitc.expression : () -> i32 {
    %1 = call_opaque "rand"() : () -> i32
    %2 = add %1, %1 : (i32, i32) -> i32
    yield %2 : i32
  }
  return
}
