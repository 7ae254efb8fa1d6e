// RUN: not toy-tblgen -D CLASS %s 2>&1 | toy-filecheck %s --check-prefix=CLASS
// RUN: not toy-tblgen -D FIELD %s 2>&1 | toy-filecheck %s --check-prefix=FIELD
// RUN: not toy-tblgen -D DEF %s 2>&1 | toy-filecheck %s --check-prefix=DEF
// RUN: not toy-tblgen -D ACCESS %s 2>&1 | toy-filecheck %s --check-prefix=ACCESS
// RUN: not toy-tblgen -D ARGUMENT %s 2>&1 | toy-filecheck %s --check-prefix=ARGUMENT
// RUN: not toy-tblgen -D MISSING %s 2>&1 | toy-filecheck %s --check-prefix=MISSING
// RUN: not toy-tblgen -D TYPE %s 2>&1 | toy-filecheck %s --check-prefix=TYPE
// RUN: not toy-tblgen -D OPERATOR %s 2>&1 | toy-filecheck %s --check-prefix=OPERATOR
// RUN: not toy-tblgen -D SEMICOLON %s 2>&1 | toy-filecheck %s --check-prefix=SEMICOLON
// RUN: not toy-tblgen -D TWICE %s 2>&1 | toy-filecheck %s --check-prefix=TWICE
// RUN: not toy-tblgen -D CYCLE %s 2>&1 | toy-filecheck %s --check-prefix=CYCLE
// RUN: not toy-tblgen -D ASSERT %s 2>&1 | toy-filecheck %s --check-prefix=ASSERT
// RUN: not toy-tblgen -D RECURSION %s 2>&1 | toy-filecheck %s --check-prefix=RECURSION
// RUN: not toy-tblgen -D RANGE %s 2>&1 | toy-filecheck %s --check-prefix=RANGE
// RUN: not toy-tblgen -D LOOPS %s 2>&1 | toy-filecheck %s --check-prefix=LOOPS
// RUN: not toy-tblgen -D SIZE %s 2>&1 | toy-filecheck %s --check-prefix=SIZE
// RUN: not toy-tblgen -D INCLUDE %s 2>&1 | toy-filecheck %s --check-prefix=INCLUDE

class Shape<int count> { int sides = count; }
def Square : Shape<4>;

#ifdef CLASS
// CLASS: errors.td:[[@LINE+1]]:9: error: unknown class 'Shpae'; did you mean 'Shape'?
def A : Shpae<1>;
#endif

#ifdef FIELD
// FIELD: errors.td:[[@LINE+1]]:24: error: 'A' has no field 'sdies'; did you mean 'sides'?
def A : Shape<1> { let sdies = 2; }
#endif

#ifdef DEF
// DEF: errors.td:[[@LINE+1]]:19: error: unknown def or variable 'Sqare'; did you mean 'Square'?
def A { Shape s = Sqare; }
#endif

#ifdef ACCESS
// ACCESS: errors.td:[[@LINE+1]]:24: error: 'Square' of type 'Shape' has no field 'side'; did you mean 'sides'?
def A { int n = Square.side; }
#endif

#ifdef ARGUMENT
// ARGUMENT: errors.td:[[@LINE+1]]:15: error: 'Shape' has no template argument 'cuont'; did you mean 'count'?
def A : Shape<cuont = 1>;
#endif

#ifdef MISSING
// MISSING: errors.td:[[@LINE+1]]:9: error: template argument 'count' of 'Shape' needs a value
def A : Shape;
#endif

#ifdef TYPE
// TYPE: errors.td:[[@LINE+1]]:13: error: 'n' has type 'int', and cannot be '"one"' of type 'string'
def A { int n = "one"; }
#endif

#ifdef OPERATOR
// OPERATOR: errors.td:[[@LINE+1]]:17: error: unknown operator '!szie'; did you mean '!size'?
def A { int n = !szie([1]); }
#endif

#ifdef SEMICOLON
// SEMICOLON: errors.td:[[@LINE+1]]:17: error: expected ',', ';' or '{', found 'def'
def A : Shape<1>
def B;
#endif

#ifdef TWICE
// TWICE: errors.td:[[@LINE+1]]:5: error: def 'Square' is already defined
def Square;
#endif

#ifdef CYCLE
// CYCLE: errors.td:[[@LINE+1]]:5: error: the value of 'a' in 'A' could not be resolved
def A { int a; int b = a; let a = b; }
#endif

#ifdef ASSERT
// ASSERT: errors.td:[[@LINE+1]]:8: error: assertion failed: it has 4
assert !eq(Square.sides, 3), "it has " # Square.sides;
#endif

#ifdef RECURSION
// RECURSION: errors.td:[[@LINE+1]]:26: error: class instantiations nest deeper than the limit of 1000
class R<int n> { int v = R<!add(n, 1)>.v; } def A : R<0>;
#endif

#ifdef RANGE
// RANGE: errors.td:[[@LINE+1]]:14: error: 1000000000000 elements are more than the limit of 1048576
defvar big = !range(1000000000000);
#endif

#ifdef LOOPS
// LOOPS: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: evaluation takes more than the limit of 20000000 steps
foreach i = 0...999 in
  foreach j = !range(1000) in
    foreach k = 0...999 in
      assert 0, "the loops have started";
#endif

#ifdef SIZE
// SIZE: errors.td:[[@LINE+1]]:44: error: a value is larger than the limit
defvar big = !foldl("x", !range(64), s, i, s # s);
#endif

#ifdef INCLUDE
// INCLUDE: errors.td:[[@LINE+1]]:9: error: includes nest deeper than the limit of 200
include "errors.td"
#endif
