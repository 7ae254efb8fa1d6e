// RUN: toy-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{expected '(' in inline location}}
module attributes {a.b = loc[unknown]} {}

// -----

// expected-error @+1 {{expected ')' in inline location}}
module attributes {a.b = loc(unknown unknown)} {}

// -----

// expected-error @+1 {{expected '(' in location}}
module {} loc[unknown]

// -----

// expected-error @+1 {{expected ')' in location}}
module {} loc(unknown unknown)

// -----

// expected-error @+1 {{expected location instance}}
module {} loc(nowhere)

// -----

#one = 1
// expected-error @+1 {{expected location, but found '1 : i64'}}
module {} loc(#one)

// -----

#one = 1
// expected-error @+1 {{expected location attribute, but got1 : i64}}
module {} loc("name"(#one))

// -----

// expected-error @+1 {{expected '(' in callsite location}}
module {} loc(callsite[unknown])

// -----

// expected-error @+1 {{expected ')' in callsite location}}
module {} loc(callsite(unknown at unknown at unknown))

// -----

// expected-error @+1 {{expected '>' after fused location metadata}}
module {} loc(fused<1 2>[])

// -----

// expected-error @+1 {{expected '[' in fused location}}
module {} loc(fused(unknown))

// -----

// expected-error @+1 {{expected ')' after child location of NameLoc}}
module {} loc("name"(unknown unknown))

// -----

// expected-error @+1 {{expected integer line number in FileLineColRange}}
module {} loc("file":one)

// -----

// expected-error @+1 {{expected integer column number in FileLineColRange}}
module {} loc("file":1:one)

// -----

// expected-error @+1 {{expected either integer or `:` post `to` in FileLineColRange}}
module {} loc("file":1:2 to end)
