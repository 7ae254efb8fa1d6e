// CHECK-LABEL: @effects
// CHECK-NEXT: lab.sweep
// CHECK: lab.listed
// CHECK: lab.drain
// CHECK-NEXT: lab.drain
func.func @effects(%tank: memref<2xi32>) {
  "lab.sweep"() ({ "lab.end"() : () -> () }) : () -> ()
  "lab.listed"() ({ "lab.end"() : () -> () }) : () -> ()
  "lab.drain"(%tank) : (memref<2xi32>) -> ()
  "lab.drain"(%tank) : (memref<2xi32>) -> ()
  return
}

// CHECK-LABEL: @speculation
// CHECK-NEXT: affine.for
// CHECK-NEXT: lab.risk
func.func @speculation(%n: index, %out: memref<?xi32>) {
  affine.for %i = 0 to %n {
    %risk = "lab.risk"() : () -> i32
    affine.store %risk, %out[%i] : memref<?xi32>
  }
  return
}

// CHECK-LABEL: @view
// CHECK: %[[READ:.*]] = affine.load
// CHECK-NEXT: return %[[READ]]
func.func @view(%early: i32, %late: i32) -> i32 {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  %view = "lab.second"(%a, %b) : (memref<i32>, memref<i32>) -> memref<i32>
  affine.store %early, %b[] : memref<i32>
  affine.store %late, %view[] : memref<i32>
  %read = affine.load %b[] : memref<i32>
  return %read : i32
}

func.func @picky() {
  "lab.picky"() : () -> ()
  return
}
func.func @empty() {
  return
}

// CHECK-LABEL: @calls
// CHECK-NEXT: call @picky
// CHECK-NEXT: return
func.func @calls() {
  func.call @picky() : () -> ()
  "lab.call"() <{callee = @empty}> : () -> ()
  return
}
