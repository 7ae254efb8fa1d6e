// RUN: toy-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s | toy-filecheck %s

// The prefix is left out only directly in a module.
// CHECK:      module @outer attributes {demo.tag} {
// CHECK-NEXT:   %0:2 = unrealized_conversion_cast to i1, i8
// CHECK-NEXT:   "demo.scope"() ({
// CHECK-NEXT:     %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i8, i1 to f32 {note}
// CHECK-NEXT:     builtin.module {
// CHECK-NEXT:       module {
builtin.module @outer attributes {demo.tag} {
  %a, %b = builtin.unrealized_conversion_cast to i1, i8
  "demo.scope"() ({
    %c = builtin.unrealized_conversion_cast %b, %a : i8, i1 to f32 {note}
    builtin.module { builtin.module {} }
  }) : () -> ()
}

// -----

// expected-error@+1 {{can only contain attributes with dialect-prefixed names, found: 'tag'}}
module attributes {tag} {}

// -----

// expected-error@+1 {{expected at least one result for cast operation}}
"builtin.unrealized_conversion_cast"() : () -> ()

// -----

// A use from outside is read, and refused by the verifier.
%x = unrealized_conversion_cast to i1
// expected-note@+1 {{required by region isolation constraints}}
module {
  // expected-error@+1 {{using value defined outside the region}}
  %y = unrealized_conversion_cast %x : i1 to i8
}
