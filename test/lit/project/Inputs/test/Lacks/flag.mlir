// RUN: not mlir-translate %s --serialize-spirv
