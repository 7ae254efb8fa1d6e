// Two dialects that lower to each other have no order to be lowered in.
// RUN: echo '"ping.op"() : () -> ()' | not toy-opt --load-dialect=%s --lower-to-llvm 2>&1 | FileCheck %s
include "mlir/IR/PatternBase.td"

def Ping_Dialect : Dialect { let name = "ping"; }
def Pong_Dialect : Dialect { let name = "pong"; }
def PingOp : Op<Ping_Dialect, "op">;
def PongOp : Op<Pong_Dialect, "op">;

// CHECK: error: these lowerings cannot be ordered, since some produce each other's dialects: ping, pong
def : Lowering<(PingOp), [(PongOp)]>;
def : Lowering<(PongOp), [(PingOp)]>;
