// Ops that run one of their regions, once.
#ifndef SCF_CHOICEOPS_TD
#define SCF_CHOICEOPS_TD

def SCF_IfOp : SCF_RegionOp<"if", [
    RunsOneRegion, DeclareOpInterfaceMethods<RegionBranchOpInterface>,
    SingleBlockImplicitTerminator<"scf.yield">, RecursivelySpeculatable, NoRegionArguments]> {
  let summary = "run one of two regions";
  let description = [{
    Runs the first region if the condition is true, and else the second. The results are what that
    region yields. An op with no results needs no `else`.

    ```mlir
    func.func @share(%some: i1, %total: i32, %count: i32) -> i32 {
      %each = scf.if %some -> (i32) {
        %quotient = arith.divsi %total, %count : i32
        scf.yield %quotient : i32
      } else {
        scf.yield %total : i32
      }
      return %each : i32
    }
    ```
  }];
  let arguments = (ins I1:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
  let hasFolder = 1;
  let hasCustomAssemblyFormat = 1;
  let canonicalizers = [
    "canonicalize::merge_with_previous", "canonicalize::merge_nested", "propagate_condition",
    "select_outer_values", "erase_empty_else", "take_constant_side", "canonicalize::simplify_inputs"
  ];
}

def SCF_IndexSwitchOp : SCF_RegionOp<"index_switch", [
    RunsOneRegion, DeclareOpInterfaceMethods<RegionBranchOpInterface>,
    SingleBlockImplicitTerminator<"scf.yield">]> {
  let summary = "run the region that an index selects";
  let description = [{
    Runs the region of the case whose value equals `arg`, or the default if there is none. No two
    cases have the same value.

    ```mlir
    func.func @days(%month: index, %short: i32, %long: i32) -> i32 {
      %days = scf.index_switch %month -> i32
      case 2 {
        scf.yield %short : i32
      }
      default {
        scf.yield %long : i32
      }
      return %days : i32
    }
    ```
  }];
  let arguments = (ins Index:$arg, DenseI64ArrayAttr:$cases);
  let regions = (region SizedRegion<1>:$defaultRegion, VariadicRegion<SizedRegion<1>>:$caseRegions);
  let assemblyFormat = [{
    $arg attr-dict (`->` type($results)^)? custom<SwitchCases>($cases, $caseRegions) `\n`
    `` `default` $defaultRegion
  }];
  let canonicalizers = ["take_constant_case", "canonicalize::simplify_inputs"];
}

def SCF_ExecuteRegionOp : SCF_RegionOp<"execute_region", [
    RunsOneRegion, Requires<"region needs to have at least one block", CPred<"!op.region(ir).is_empty(ir)">>,
    Requires<"region cannot have any arguments",
             CPred<"block_of(ir, op.region(ir)).arguments(ir).is_empty()">>]> {
  let summary = "run a region once";
  let description = [{
    Makes room for several blocks where only one is allowed, as in the body of a loop. The results
    are the operands of the `scf.yield` that is reached. Canonicalization moves the blocks out where
    it can, unless the op is marked `no_inline`.

    ```mlir
    func.func @pick(%first: i1, %a: i32, %b: i32) -> i32 {
      %picked = scf.execute_region -> i32 {
        cf.cond_br %first, ^a, ^b
      ^a:
        scf.yield %a : i32
      ^b:
        scf.yield %b : i32
      }
      return %picked : i32
    }
    ```
  }];
  let arguments = (ins UnitAttr:$no_inline);
  let regions = (region AnyRegion:$region);
  let assemblyFormat = [{
    `` custom<OptionalArrowTypeList>(type($results)) (`no_inline` $no_inline^)? $region attr-dict
  }];
  let hasVerifier = 0;
  let canonicalizers = ["inline", "canonicalize::simplify_inputs"];
}

#endif
