// RUN: toy-opt %s --split-input-file --verify-diagnostics --convert-cf-to-llvm

func.func @f(%b: i1) {
  scf.if %b {
    // expected-error @+1 {{failed to legalize operation 'cf.assert': it needs a region that may have several blocks: lower the op around it first}}
    cf.assert %b, "holds"
  }
  return
}
