// A callee's stack buffers are inlined only where they cannot pile up.
// RUN: toy-opt %s --inline=default-pipeline= | FileCheck %s

func.func @small() {
  %buffer = memref.alloca() : memref<40000xi8>
  return
}

func.func @through() {
  call @small() : () -> ()
  return
}

func.func @scoped() {
  memref.alloca_scope {
    %buffer = memref.alloca() : memref<40000xi8>
  }
  return
}

func.func @dynamic(%n: index) {
  %buffer = memref.alloca(%n) : memref<?xi8>
  return
}

func.func @looping() {
  affine.for %i = 0 to 1000000 {
    %buffer = memref.alloca() : memref<i8>
  }
  return
}

// CHECK-LABEL: @structured_loops
// CHECK: call @small
// CHECK: call @through
// CHECK-NOT: call @scoped
// CHECK: return
func.func @structured_loops(%go: i1) {
  scf.while : () -> () {
    func.call @small() : () -> ()
    scf.condition(%go)
  } do {
    scf.yield
  }
  affine.for %i = 0 to 4 {
    scf.if %go {
      func.call @through() : () -> ()
    }
    func.call @scoped() : () -> ()
  }
  return
}

// CHECK-LABEL: @cycle
// CHECK: call @small
// CHECK: cf.cond_br
// CHECK: memref.alloca
func.func @cycle(%go: i1) {
  cf.br ^head
^head:
  call @small() : () -> ()
  cf.br ^latch
^latch:
  cf.cond_br %go, ^head, ^after
^after:
  call @small() : () -> ()
  return
}

// CHECK-LABEL: @recursive
// CHECK-NEXT: call @small
func.func @recursive() {
  call @small() : () -> ()
  call @recursive() : () -> ()
  return
}

// CHECK-LABEL: @under_a_scope
// CHECK: memref.alloca_scope
// CHECK-NEXT: memref.alloca
func.func @under_a_scope() {
  affine.for %i = 0 to 4 {
    memref.alloca_scope {
      func.call @small() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: @too_much
// CHECK-NEXT: memref.alloca
// CHECK-NEXT: call @small
// CHECK-NEXT: call @dynamic
// CHECK-NEXT: call @looping
func.func @too_much(%n: index) {
  call @small() : () -> ()
  call @small() : () -> ()
  call @dynamic(%n) : (index) -> ()
  call @looping() : () -> ()
  return
}
