// RUN: foo-bench %s
// XFAIL: *
