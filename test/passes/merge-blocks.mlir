// RUN: toy-opt --canonicalize=region-simplify=aggressive %s | FileCheck %s

func.func private @show(i32, i32)

// CHECK-LABEL: @differ_in_an_outer_value
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: call @show(%0, %arg1)
// CHECK-NEXT: return
func.func @differ_in_an_outer_value(%flag: i1, %a: i32, %b: i32) {
  cf.cond_br %flag, ^yes, ^no
^yes:
  call @show(%a, %a) : (i32, i32) -> ()
  return
^no:
  call @show(%b, %a) : (i32, i32) -> ()
  return
}

// CHECK-LABEL: @differ_in_their_own_values
// CHECK-COUNT-2: call @show
func.func @differ_in_their_own_values(%flag: i1, %a: i32, %b: i32) {
  cf.cond_br %flag, ^yes, ^no
^yes:
  %x = arith.muli %a, %b : i32
  call @show(%x, %a) : (i32, i32) -> ()
  return
^no:
  %y = arith.muli %a, %b : i32
  call @show(%a, %y) : (i32, i32) -> ()
  return
}

// CHECK-LABEL: @redundant_argument
// CHECK: cf.br ^bb1(%arg1 : i32)
// CHECK: call @show(%0, %arg2)
func.func @redundant_argument(%flag: i1, %a: i32, %b: i32) {
  cf.br ^again(%a, %b : i32, i32)
^again(%x: i32, %same: i32):
  call @show(%x, %same) : (i32, i32) -> ()
  cf.cond_br %flag, ^again(%b, %b : i32, i32), ^done
^done:
  return
}

func.func private @show_index(index)

// A branch of the llvm dialect cannot pass an index.
// CHECK-LABEL: @type_that_the_branch_cannot_pass
// CHECK: call @show_index(%arg1)
// CHECK: call @show_index(%arg2)
func.func @type_that_the_branch_cannot_pass(%c: i1, %a: index, %b: index) {
  llvm.cond_br %c, ^left, ^right
^left:
  func.call @show_index(%a) : (index) -> ()
  return
^right:
  func.call @show_index(%b) : (index) -> ()
  return
}
