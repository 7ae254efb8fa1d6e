!Tiled = memref<8xf32, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>>
!Half = memref<4xf32, strided<[1], offset: 4>>

func.func @tiled(%m: !Tiled, %i: index) -> f32 {
  "probe.clear"(%m) : (!Tiled) -> ()
  %x = "probe.peek"(%m, %i) : (!Tiled, index) -> f32
  return %x : f32
}

func.func @viewed(%m: memref<8xf32>, %i: index) -> f32 {
  %half = memref.subview %m[4] [4] [1] : memref<8xf32> to !Half
  %x = "probe.peek"(%half, %i) : (!Half, index) -> f32
  "probe.misnamed"(%half, %i) : (!Half, index) -> ()
  return %x : f32
}
