// RUN: not foo-opt %s
foo.fancy
