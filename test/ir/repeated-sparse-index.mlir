// RUN: toy-opt %s | toy-opt | FileCheck %s

// CHECK{LITERAL}: sparse<[[0, 0], [0, 0]], [1, 2]>
module attributes {a.b = sparse<[[0, 0], [0, 0]], [1, 2]> : tensor<2x2xi8>} {}
