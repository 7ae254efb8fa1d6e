// RUN: mlir-opt %s --sparsifier --tosa-to-arith
