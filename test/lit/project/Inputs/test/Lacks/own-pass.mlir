// RUN: not foo-opt %s --foo-lower
