// REQUIRES: jit
// RUN: not mlir-runner %s -shared-libs=%mlir_async_runtime
