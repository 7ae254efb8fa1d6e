// CHECK-LABEL: @optional_parts
func.func @optional_parts() {
  // CHECK-NEXT: map.pin at 1
  "map.pin"() <{x = 1 : i32}> : () -> ()
  // CHECK-NEXT: map.pin at 1 at 2
  "map.pin"() <{x = 1 : i32, y = 2 : i32}> : () -> ()
  // CHECK-NEXT: "map.pin"() <{y = 2 : i32}>
  "map.pin"() <{y = 2 : i32}> : () -> ()
  // CHECK-NEXT: map.zoom to 1 by 2
  "map.zoom"() <{level = 1 : i32, speed = 2 : i32}> : () -> ()
  // CHECK-NEXT: "map.zoom"() <{speed = 2 : i32}>
  "map.zoom"() <{speed = 2 : i32}> : () -> ()
  // CHECK-NEXT: "map.zoom"() <{level = 1 : i32}>
  "map.zoom"() <{level = 1 : i32}> : () -> ()
  return
}

// CHECK-LABEL: @what_follows
func.func @what_follows(%a: i32) {
  // CHECK-NEXT: "map.touch"()
  "map.touch"() : () -> ()
  %0 = arith.addi %a, %a : i32
  // CHECK: map.touch %arg0, %arg0
  "map.touch"(%a, %a) : (i32, i32) -> ()
  // CHECK-NEXT: map.touch{{ *$}}
  "map.touch"() : () -> ()
  return
}

// CHECK-LABEL: @unwritten
func.func @unwritten(%t: tensor<2xf32>, %u: tensor<?xf32>) {
  // CHECK-NEXT: "map.list"()
  "map.list"() : () -> ()
  // CHECK-NEXT: map.name "plain"
  "map.name"() <{text = "plain"}> : () -> ()
  // CHECK-NEXT: "map.name"() <{text = "typed" : i32}>
  "map.name"() <{text = "typed" : i32}> : () -> ()
  // CHECK-NEXT: map.copy %arg0 : tensor<2xf32>
  %0 = "map.copy"(%t) : (tensor<2xf32>) -> tensor<2xf32>
  // CHECK-NEXT: "map.copy"(%arg0)
  %1 = "map.copy"(%t) : (tensor<2xf32>) -> tensor<?xf32>
  // CHECK-NEXT: "arith.addf"(%arg0, %arg1)
  %2 = "arith.addf"(%t, %u) : (tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>
  // CHECK-NEXT: map.layer {
  "map.layer"() ({ ^bb0(%x: i32): "map.touch"(%x) : (i32) -> () }) : () -> ()
  // CHECK: "map.layer"() ({
  "map.layer"() ({ ^bb0: }) : () -> ()
  return
}

// CHECK: @types(!map.tile<1>, !map.tile<1, 8>, !map.tile<1, 4, 8>)
// CHECK-SAME: #map.route<...{stops = [1, 2], fare = 3}>
func.func private @types(!map.tile<1, 4, 4>, !map.tile<1, 8, 4>, !map.tile<1, 4, 8>)
    attributes {map.way = #map.route<...{fare = 3, stops = [1, 2]}>}
