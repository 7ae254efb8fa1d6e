// The canonicalizations of the complex dialect. Each keeps every bit of the result.
#ifndef COMPLEX_PATTERNS_TD
#define COMPLEX_PATTERNS_TD

include "complex/Ops.td"

def Complex_RealOfParts : Pat<(Complex_ReOp (Complex_CreateOp $real, $_)), (replaceWithValue $real)>;
def Complex_ImaginaryOfParts : Pat<(Complex_ImOp (Complex_CreateOp $_, $imaginary)), (replaceWithValue $imaginary)>;
def Complex_PartsOfOne : Pat<(Complex_CreateOp (Complex_ReOp $z), (Complex_ImOp $z)), (replaceWithValue $z)>;

class Complex_Twice<Op op> : Pat<(op (op $z)), (replaceWithValue $z)>;
def Complex_NegTwice : Complex_Twice<Complex_NegOp>;
def Complex_ConjTwice : Complex_Twice<Complex_ConjOp>;

class Complex_PartOfNegation<Op part>
    : Pat<(part (Complex_NegOp (Complex_CreateOp:$z $_, $_))), (Arith_NegFOp (part $z))>;
def Complex_RealOfNegation : Complex_PartOfNegation<Complex_ReOp>;
def Complex_ImaginaryOfNegation : Complex_PartOfNegation<Complex_ImOp>;

#endif
