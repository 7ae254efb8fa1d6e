// RUN: mlir-opt %s --verify-diagnostics=only-expected
spirv.Return
