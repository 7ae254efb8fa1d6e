// RUN: %foo_driver %s
