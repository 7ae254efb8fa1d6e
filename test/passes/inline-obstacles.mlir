// RUN: toy-opt %s --split-input-file --verify-diagnostics --inline=explain --allow-unregistered-dialect

func.func @g() {
  return
}
func.func @f() {
  "other.regions"() ({
    // expected-remark @+1 {{this call is not inlined: it is within an unregistered op}}
    func.call @g() : () -> ()
    "other.end"() : () -> ()
  }, {}) : () -> ()
  return
}

// -----

llvm.func @g(%b: i1) {
  llvm.cond_br %b, ^spin, ^end
^spin:
  llvm.br ^spin
^end:
  llvm.return
}
func.func @f(%b: i1) {
  scf.if %b {
    // expected-remark @+1 {{this call is not inlined: its callee needs branches, which cannot stand here}}
    llvm.call @g(%b) : (i1) -> ()
  }
  return
}

// -----

llvm.func @h()
llvm.func @g() {
  // expected-remark @+1 {{this call is not inlined: its callee has no body}}
  llvm.call tail @h() : () -> ()
  llvm.return
}
llvm.func @f() {
  // expected-remark @+1 {{this call is not inlined: 'llvm.call' would not be valid here}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @g(%p: !llvm.ptr {llvm.byval = i32}) {
  llvm.return
}
llvm.func @f(%p: !llvm.ptr) {
  // expected-remark @+1 {{this call is not inlined: its callee must stay a function}}
  llvm.call @g(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// -----

llvm.func @g(%k: i32, ...) {
  llvm.return
}
llvm.func @f(%k: i32) {
  // expected-remark @+1 {{this call is not inlined: its callee must stay a function}}
  llvm.call @g(%k, %k) vararg(!llvm.func<void (i32, ...)>) : (i32, i32) -> ()
  llvm.return
}
