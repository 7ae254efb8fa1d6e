// RUN: mlir-opt %s --canonicalise
