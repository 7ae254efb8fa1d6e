// Patterns on a dialect that is generated elsewhere.
include "sample/Sample.td"

def SwapOperands : Pat<(Sample_AddOp $a, $b), (Sample_AddOp $b, $a),
                       [(Constraint<CPred<"$0 != $1">> $a, $b)]>;
