// RUN: foo-opt %s --verify-diagnostics
// expected-error@+1 {{is not allowed}}
foo.checked
