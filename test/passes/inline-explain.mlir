// RUN: toy-opt %s --inline=explain --allow-unregistered-dialect --verify-diagnostics -o /dev/null

func.func private @external()
func.func @spin() {
  // expected-remark @below {{this call is not inlined: its callee is recursive}}
  call @spin() : () -> ()
  return
}
func.func @foreign() {
  "other.op"() : () -> ()
  return
}
func.func @barred() attributes {no_inline} {
  return
}
func.func @scratch(%n: index) -> index {
  %buffer = memref.alloca(%n) : memref<?xi8>
  %address = memref.extract_aligned_pointer_as_index %buffer : memref<?xi8> -> index
  return %address : index
}

func.func @main(%n: index, %unknown: () -> ()) -> index {
  // expected-remark @below {{its callee has no body}}
  call @external() : () -> ()
  // expected-remark @below {{the dialect 'other' lacks the trait 'Inlinable'}}
  call @foreign() : () -> ()
  // expected-remark @below {{marked 'no_inline'}}
  call @barred() : () -> ()
  // expected-remark @below {{its callee is not known}}
  call_indirect %unknown() : () -> ()
  // expected-remark @below {{stack buffers would pile up}}
  %0 = call @scratch(%n) : (index) -> index
  return %0 : index
}
