// Statements that hold other statements.
#ifndef EMITC_CONTROLOPS_TD
#define EMITC_CONTROLOPS_TD

include "Base.td"

defvar EmitC_Yields = SingleBlockImplicitTerminator<"emitc.yield">;

def EmitC_YieldOp : EmitC_Op<"yield", [
    Pure, Terminator,
    ParentOneOf<["emitc.do", "emitc.expression", "emitc.for", "emitc.if", "emitc.switch"]>]> {
  let summary = "end of a region";
  let meaning = "Ends a region. In an expression or a loop's condition, it names the value.";
  let arguments = (ins Optional<EmitCType>:$result);
  let assemblyFormat = "attr-dict ($result^ `:` type($result))?";
  let hasVerifier = 1;
  let parameters = "%ready: i1";
  let usage = [{emitc.if %ready {
        yield
      }}];
}

let defaultDialect = "emitc" in {

def EmitC_ForOp : EmitC_Op<"for", [
    AllTypesMatch<["lowerBound", "upperBound", "step"]>, EmitC_Yields, RecursiveMemoryEffects,
    Requires<"expected body to have a single block argument for the induction variable",
             CPred<"op.region(ir).entry(ir).is_none_or(|body| body.arguments(ir).len() == 1)">>,
    Requires<"expected induction variable to be same type as bounds and step",
             CPred<[{op.region(ir).entry(ir).is_none_or(|body|
                       body.argument(ir, 0).ty(ir) == op.step(ir).ty(ir))}]>>]> {
  let summary = "counting loop";
  let meaning = "`for (i = lowerBound; i < upperBound; i += step)`. The type is `index` unless given.";
  let arguments = (ins IntegerIndexOrOpaqueType:$lowerBound, IntegerIndexOrOpaqueType:$upperBound,
                       IntegerIndexOrOpaqueType:$step);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let parameters = "%first: i32, %end: i32, %stride: i32";
  let usage = [{emitc.for %i = %first to %end step %stride : i32 {
        call_opaque "visit"(%i) : (i32) -> ()
      }}];
}

def EmitC_IfOp : EmitC_Op<"if", [EmitC_Yields, RecursiveMemoryEffects, NoRegionArguments]> {
  let summary = "if statement";
  let meaning = "Runs the first region if the condition holds, and else the second, if it is there.";
  let arguments = (ins I1:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
  let hasCustomAssemblyFormat = 1;
  let parameters = "%failed: i1";
  let usage = [{emitc.if %failed {
        call_opaque "abort"() : () -> ()
      }}];
}

def EmitC_SwitchOp : EmitC_Op<"switch", [EmitC_Yields, RecursiveMemoryEffects]> {
  let summary = "switch statement";
  let meaning = "Runs the one region whose case equals the operand, or else the default region.";
  let arguments = (ins IntegerIndexOrOpaqueType:$arg, DenseI64ArrayAttr:$cases);
  let regions = (region SizedRegion<1>:$defaultRegion, VariadicRegion<SizedRegion<1>>:$caseRegions);
  let assemblyFormat = [{
    $arg `:` type($arg) attr-dict custom<SwitchCases>($cases, $caseRegions) `\n`
    `` `default` $defaultRegion
  }];
  let hasVerifier = 1;
  let parameters = "%key: i8";
  let usage = [{emitc.switch %key : i8
      case 27 {
        call_opaque "quit"() : () -> ()
        yield
      }
      default {
      }}];
}

def EmitC_DoOp : EmitC_Op<"do", [NoTerminator, RecursiveMemoryEffects]> {
  let summary = "do-while loop";
  let meaning = [{
    Runs the body, and again as long as the condition holds. The condition is one expression and
    its `yield`; the body has no terminator.
  }];
  let regions = (region SizedRegion<1>:$bodyRegion, SizedRegion<1>:$conditionRegion);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let parameters = "";
  let usage = [{emitc.do {
        call_opaque "poll"() : () -> ()
      } while {
        %again = expression : () -> i1 {
          %busy = call_opaque "busy"() : () -> i1
          yield %busy : i1
        }
        yield %again : i1
      }}];
}

}

#endif
