// RUN: toy-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error@+1 {{use of undeclared SSA value name}}
"demo.use"(%nowhere) : (i1) -> ()

// -----

"demo.scope"() ({
  %inner = "demo.make"() : () -> i1
}) : () -> ()
// expected-error@+1 {{use of undeclared SSA value name}}
"demo.use"(%inner) : (i1) -> ()

// -----

// expected-note@+1 {{previously defined here}}
%x = "demo.make"() : () -> i1
// expected-error@+1 {{redefinition of SSA value '%x'}}
%x = "demo.make"() : () -> i1

// -----

// expected-note@+1 {{prior use here}}
%x = "demo.make"() : () -> i1
// expected-error@+1 {{use of value '%x' expects different type than prior uses: 'i8' vs 'i1'}}
"demo.use"(%x) : (i8) -> ()

// -----

// expected-note@+1 {{previously used here with type 'i8'}}
"demo.use"(%x) : (i8) -> ()
// expected-error@+1 {{definition of SSA value '%x#0' has type 'i1'}}
%x = "demo.make"() : () -> i1

// -----

%x:2 = "demo.make"() : () -> (i1, i1)
// expected-error@+1 {{reference to invalid result number}}
"demo.use"(%x#2) : (i1) -> ()

// -----

// expected-error@+1 {{operation defines 1 results but was provided 3 to bind}}
%x, %y:2 = "demo.make"() : () -> i1

// -----

// expected-error@+1 {{cannot name an operation with no results}}
%x = "demo.make"() : () -> ()

// -----

// expected-error@+1 {{expected 0 operand types but had 1}}
"demo.use"() : (i1) -> ()

// -----

"demo.body"() ({
  // expected-error@+1 {{reference to an undefined block}}
  "demo.jump"()[^missing] : () -> ()
}) : () -> ()

// -----

"demo.body"() ({
^twice:
  "demo.stop"() : () -> ()
// expected-error@+1 {{redefinition of block '^twice'}}
^twice:
}) : () -> ()

// -----

// expected-error@+1 {{successors in non-terminator}}
"builtin.module"()[^next] : () -> ()

// -----

// expected-error@+1 {{operation location alias was never defined}}
"demo.op"() : () -> () loc(#missing)

// -----

// expected-error@+1 {{invalid properties {sym_name = true} for op builtin.module: Invalid attribute `sym_name` in property conversion: true}}
"builtin.module"() <{sym_name = true}> ({^body:}) : () -> ()

// -----

// expected-error@+1 {{'builtin.module' op attribute 'sym_name' failed to satisfy constraint: string attribute}}
"builtin.module"() ({^body:}) {sym_name = true} : () -> ()

// -----

// expected-error@+1 {{this operation does not support properties}}
%x = "builtin.unrealized_conversion_cast"() <{a}> : () -> i1
