// The passes on values and variables. They know interfaces, and no dialect.
include "mlir/Pass/PassBase.td"

def ControlFlowSink : Pass<"control-flow-sink"> {
  let summary = "Move ops into the one conditional region that uses them";
  let description = [{
    Moves an op without effects into a region that runs at most once, such as a side of `scf.if`, if all
    its uses are there. Nothing moves into a loop.
  }];
  let statistics = [Statistic<"sunk", "num-sunk", "Ops moved into a region">];
}

def IntRangeOptimizations : Pass<"int-range-optimizations"> {
  let summary = "Simplify integer ops by the ranges of their operands";
  let description = [{
    Bounds each integer of up to 64 bits. One that has a single value becomes a constant, as a comparison
    that always holds does. A remainder, mask, minimum or maximum that changes nothing is bypassed.
  }];
}

def Mem2Reg : Pass<"mem2reg"> {
  let summary = "Turn variables on the stack into values";
  let description = [{
    Promotes each variable that is only loaded and stored as a whole. Its value goes on in block arguments,
    and in the results and `iter_args` of loops and conditionals.
  }];
  let statistics = [Statistic<"promoted", "promoted slots", "Variables promoted">];
}

def RemoveDeadValues : Pass<"remove-dead-values"> {
  let summary = "Erase the values that no effect depends on";
  let description = [{
    Erases dead ops, block arguments, values that loops and conditionals carry, and the arguments and results
    of private functions that are only called.
  }];
}

def SCCP : Pass<"sccp"> {
  let summary = "Propagate constants through branches, regions and calls";
  let description = [{
    Replaces each value that is one constant on every path that can run. It leaves the branches and the
    blocks that cannot run to `canonicalize`.
  }];
}

def SROA : Pass<"sroa"> {
  let summary = "Split arrays and structures on the stack into their elements";
  let description = [{
    Gives each element that is used a variable of its own, if every access is at a constant position.
    `mem2reg` can then promote those.
  }];
  let statistics = [Statistic<"split", "destructured slots", "Variables split">];
}
