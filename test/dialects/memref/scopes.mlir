// A scope goes only if no stack memory then lives any longer.
// RUN: toy-opt %s --canonicalize | FileCheck %s
// RUN: toy-opt %s --convert-scf-to-cf | FileCheck %s --check-prefix=CF

func.func private @use(memref<8xf32>)

// CHECK-LABEL: @deep_in_a_loop
// CHECK: memref.alloca_scope
// CHECK-NEXT: memref.alloca
func.func @deep_in_a_loop(%n: index, %go: i1) {
  scf.forall (%i) in (%n) {
    scf.if %go {
      memref.alloca_scope {
        %buffer = memref.alloca() : memref<8xf32>
        func.call @use(%buffer) : (memref<8xf32>) -> ()
      }
    }
  }
  return
}

// CHECK-LABEL: @around_a_loop
// CHECK: memref.alloca_scope
// CF-LABEL: @around_a_loop
// CF: llvm.intr.stacksave
// CF: memref.alloca
// CF: llvm.intr.stackrestore
func.func @around_a_loop(%n: index) {
  scf.forall (%i) in (%n) {
    memref.alloca_scope {
      scf.forall (%j) in (%n) {
        %buffer = memref.alloca() : memref<8xf32>
        func.call @use(%buffer) : (memref<8xf32>) -> ()
      }
    }
  }
  return
}

// CHECK-LABEL: @ends_with_the_function
// CHECK-NEXT: memref.alloca()
func.func @ends_with_the_function() {
  memref.alloca_scope {
    %buffer = memref.alloca() : memref<8xf32>
    func.call @use(%buffer) : (memref<8xf32>) -> ()
  }
  return
}

// CHECK-LABEL: @takes_no_stack
// CHECK-NOT: memref.alloca_scope
// CHECK: return
func.func @takes_no_stack(%n: index, %out: memref<index>) {
  scf.forall (%i) in (%n) {
    memref.alloca_scope {
      memref.store %i, %out[] : memref<index>
    }
  }
  return
}
