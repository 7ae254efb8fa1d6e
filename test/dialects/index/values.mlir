// Each op computes the same when it folds as when it runs.
// REQUIRES: jit
// RUN: toy-runner %s --entry-point-result=void | FileCheck %s
// RUN: toy-opt %s --canonicalize -o %t && toy-runner %t --entry-point-result=void | FileCheck %s
// RUN: FileCheck %s --check-prefix=FOLDED --implicit-check-not=" = index.{{[^cb]|ceil|cmp}}" < %t
// RUN: toy-opt %s --convert-index-to-llvm | toy-runner --entry-point-result=void | FileCheck %s
// RUN: toy-opt %s --lower-to-emitc | toy-translate --mlir-to-cpp | FileCheck %s --check-prefix=C
// FOLDED: index.sizeof
// C: show(

func.func private @printI64(i64)
func.func private @printNewline()
func.func @show(%n: index) {
  %0 = index.casts %n : index to i64
  func.call @printI64(%0) : (i64) -> ()
  func.call @printNewline() : () -> ()
  return
}

func.func @main() {
  %n-7 = index.constant -7
  %n-2 = index.constant -2
  %n1 = index.constant 1
  %n2 = index.constant 2
  %n4 = index.constant 4
  %n7 = index.constant 7
  %n10 = index.constant 10
  %n12 = index.constant 12
  // CHECK: {{^}}-5{{$}}
  %add = index.add %n-7, %n2
  func.call @show(%add) : (index) -> ()
  // CHECK-NEXT: {{^}}-9{{$}}
  %sub = index.sub %n-7, %n2
  func.call @show(%sub) : (index) -> ()
  // CHECK-NEXT: {{^}}-14{{$}}
  %mul = index.mul %n-7, %n2
  func.call @show(%mul) : (index) -> ()
  // CHECK-NEXT: {{^}}8{{$}}
  %and = index.and %n12, %n10
  func.call @show(%and) : (index) -> ()
  // CHECK-NEXT: {{^}}14{{$}}
  %or = index.or %n12, %n10
  func.call @show(%or) : (index) -> ()
  // CHECK-NEXT: {{^}}6{{$}}
  %xor = index.xor %n12, %n10
  func.call @show(%xor) : (index) -> ()
  // CHECK-NEXT: {{^}}-3{{$}}
  %divs = index.divs %n-7, %n2
  func.call @show(%divs) : (index) -> ()
  // CHECK-NEXT: {{^}}3{{$}}
  %divu = index.divu %n7, %n2
  func.call @show(%divu) : (index) -> ()
  // CHECK-NEXT: {{^}}4{{$}}
  %ceildivs = index.ceildivs %n-7, %n-2
  func.call @show(%ceildivs) : (index) -> ()
  // CHECK-NEXT: {{^}}4{{$}}
  %ceildivu = index.ceildivu %n7, %n2
  func.call @show(%ceildivu) : (index) -> ()
  // CHECK-NEXT: {{^}}-4{{$}}
  %floordivs = index.floordivs %n-7, %n2
  func.call @show(%floordivs) : (index) -> ()
  // CHECK-NEXT: {{^}}-1{{$}}
  %rems = index.rems %n-7, %n2
  func.call @show(%rems) : (index) -> ()
  // CHECK-NEXT: {{^}}3{{$}}
  %remu = index.remu %n7, %n4
  func.call @show(%remu) : (index) -> ()
  // CHECK-NEXT: {{^}}2{{$}}
  %maxs = index.maxs %n-7, %n2
  func.call @show(%maxs) : (index) -> ()
  // CHECK-NEXT: {{^}}-7{{$}}
  %maxu = index.maxu %n-7, %n2
  func.call @show(%maxu) : (index) -> ()
  // CHECK-NEXT: {{^}}-7{{$}}
  %mins = index.mins %n-7, %n2
  func.call @show(%mins) : (index) -> ()
  // CHECK-NEXT: {{^}}2{{$}}
  %minu = index.minu %n-7, %n2
  func.call @show(%minu) : (index) -> ()
  // CHECK-NEXT: {{^}}-28{{$}}
  %shl = index.shl %n-7, %n2
  func.call @show(%shl) : (index) -> ()
  // CHECK-NEXT: {{^}}-4{{$}}
  %shrs = index.shrs %n-7, %n1
  func.call @show(%shrs) : (index) -> ()
  // CHECK-NEXT: {{^}}3{{$}}
  %shru = index.shru %n7, %n1
  func.call @show(%shru) : (index) -> ()
  // CHECK-NEXT: {{^}}1
  %slt = index.cmp slt(%n-7, %n2)
  %slt_index = index.castu %slt : i1 to index
  func.call @show(%slt_index) : (index) -> ()
  // CHECK-NEXT: {{^}}0
  %ult = index.cmp ult(%n-7, %n2)
  %ult_index = index.castu %ult : i1 to index
  func.call @show(%ult_index) : (index) -> ()
  // CHECK-NEXT: 64
  %bits = index.sizeof
  func.call @show(%bits) : (index) -> ()
  return
}
