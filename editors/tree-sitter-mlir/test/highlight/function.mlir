#map = affine_map<(i) -> (i mod 2)>
// <- attribute
//     ^ attribute
//                 ^ variable
//                          ^ keyword.operator
   func.func private @f(%a: tensor<4xf32>, %b: !x.y) {
// ^ function.builtin
//           ^ keyword
//                   ^ function
//                          ^ type.builtin
//                                 ^ number
//                                   ^ type.builtin
//                                             ^ type
   %0 = arith.cmpf olt, %c, %c {note = "text", on = true} : f32
// ^ variable
//      ^ function.builtin
//            ^ function.builtin
//                 ^ keyword
//                              ^ property
//                                     ^ string
//                                                  ^ constant.builtin
   ^next(%n: i32):
// ^ label
//       ^ variable.parameter
   "x.y"() {scale = 1.5} : () -> ()
// ^ function.builtin
//                  ^ number.float
//                            ^ operator
}
