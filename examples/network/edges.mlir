// A small convolutional network that tells an upright bar from a level one. Its weights are computed, not trained.
// docs/tensors.md follows it down.

!image = tensor<1x8x8x1xf32>
!features = tensor<1x8x8x2xf32>
!pooled = tensor<1x4x4x2xf32>
!scores = tensor<1x2xf32>

// Two 3x3 filters. The first rises from left to right, and the second from top to bottom.
func.func private @filters() -> tensor<3x3x1x2xf32> {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %filters = tensor.generate {
  ^bb0(%row: index, %column: index, %channel: index, %filter: index):
    %is_first = arith.cmpi eq, %filter, %c0 : index
    %along = arith.select %is_first, %column, %row : index
    %number = arith.index_cast %along : index to i32
    %float = arith.sitofp %number : i32 to f32
    %weight = arith.subf %float, %one : f32
    tensor.yield %weight : f32
  } : tensor<3x3x1x2xf32>
  return %filters : tensor<3x3x1x2xf32>
}

// Each class adds up the features of the filter with its number.
func.func private @classes() -> tensor<32x2xf32> {
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %weight = arith.constant 0.7 : f32
  %classes = tensor.generate {
  ^bb0(%feature: index, %class: index):
    %filter = arith.remui %feature, %c2 : index
    %is_own = arith.cmpi eq, %filter, %class : index
    %element = arith.select %is_own, %weight, %zero : f32
    tensor.yield %element : f32
  } : tensor<32x2xf32>
  return %classes : tensor<32x2xf32>
}

func.func @classify(%image: !image) -> !scores {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %image low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %row: index, %column: index, %channel: index):
    tensor.yield %zero : f32
  } : !image to tensor<1x10x10x1xf32>

  %filters = call @filters() : () -> tensor<3x3x1x2xf32>
  %0 = tensor.empty() : !features
  %blank = linalg.fill ins(%zero : f32) outs(%0 : !features) -> !features
  %edges = linalg.conv_2d_nhwc_hwcf ins(%padded, %filters : tensor<1x10x10x1xf32>, tensor<3x3x1x2xf32>)
                                    outs(%blank : !features) -> !features
  %zeros = arith.constant dense<0.0> : !features
  %rising = arith.maximumf %edges, %zeros : !features

  %window = tensor.empty() : tensor<2x2xf32>
  %1 = tensor.empty() : !pooled
  %low = linalg.fill ins(%zero : f32) outs(%1 : !pooled) -> !pooled
  %pooled = linalg.pooling_nhwc_max {strides = dense<2> : tensor<2xi64>}
      ins(%rising, %window : !features, tensor<2x2xf32>) outs(%low : !pooled) -> !pooled
  %flat = tensor.collapse_shape %pooled [[0], [1, 2, 3]] : !pooled into tensor<1x32xf32>

  %classes = call @classes() : () -> tensor<32x2xf32>
  %2 = tensor.empty() : !scores
  %none = linalg.fill ins(%zero : f32) outs(%2 : !scores) -> !scores
  %scores = linalg.matmul ins(%flat, %classes : tensor<1x32xf32>, tensor<32x2xf32>) outs(%none : !scores) -> !scores
  %odds = linalg.softmax dimension(1) ins(%scores : !scores) outs(%2 : !scores) -> !scores
  return %odds : !scores
}

func.func private @report(%image: !image) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %odds = call @classify(%image) : (!image) -> !scores
  %both = vector.transfer_read %odds[%c0, %c0], %zero : !scores, vector<2xf32>
  vector.print %both : vector<2xf32>
  return
}

func.func @main() {
  %dark = arith.constant dense<0.0> : !image
  %bar = arith.constant dense<1.0> : tensor<8xf32>
  %upright = tensor.insert_slice %bar into %dark[0, 0, 4, 0] [1, 8, 1, 1] [1, 1, 1, 1] : tensor<8xf32> into !image
  call @report(%upright) : (!image) -> ()

  %0 = tensor.empty() : !image
  %level = linalg.transpose ins(%upright : !image) outs(%0 : !image) permutation = [0, 2, 1, 3]
  call @report(%level) : (!image) -> ()
  return
}
