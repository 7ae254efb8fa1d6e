// A reader that has gone, as `head` does, ends the program with status 1 and no message.
// RUN: { toy-runner %s --entry-point-result=void 2> %t || echo "status $?" >> %t; } | head -n 1
// RUN: echo "status 1" | cmp - %t
// RUN: { toyc %s 2> %t || echo "status $?" >> %t; } | head -n 1
// RUN: echo "status 1" | cmp - %t
// REQUIRES: jit

func.func private @printNewline()

func.func @main() {
  cf.br ^again
^again:
  func.call @printNewline() : () -> ()
  cf.br ^again
}
