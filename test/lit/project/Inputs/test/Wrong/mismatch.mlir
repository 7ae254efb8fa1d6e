// RUN: mlir-opt %s | FileCheck %s
// CHECK: func.func
