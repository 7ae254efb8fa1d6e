// RUN: not mlir-opt %s --pass-pipeline="builtin.module(sparsifier)" 2>/dev/null
