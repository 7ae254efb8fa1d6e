// RUN: not foo-lint %s
