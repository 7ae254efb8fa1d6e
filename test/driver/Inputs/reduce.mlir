func.func private @helper(%x: i32, %y: f32) -> (i32, f32) attributes {foo.a = 1} {
  %c = arith.constant 7 : i32
  %0 = arith.muli %x, %c overflow<nsw> : i32
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %c9 step %c1 iter_args(%a = %0, %b = %y) -> (i32, f32) {
    %p = arith.cmpi slt, %a, %c : i32
    %q = scf.if %p -> i32 {
      %d = arith.divsi %a, %x {foo.b} : i32
      scf.yield %d : i32
    } else {
      scf.yield %a : i32
    }
    %s = math.sin %b : f32
    scf.yield %q, %s : i32, f32
  }
  return %r#0, %r#1 : i32, f32
}
func.func @main(%n: i32, %f: f32, %p: i1) -> i32 {
  cf.cond_br %p, ^a(%n : i32), ^b
^a(%v: i32):
  %0:2 = call @helper(%v, %f) : (i32, f32) -> (i32, f32)
  cf.br ^c(%0#0 : i32)
^b:
  %1 = arith.remui %n, %n : i32
  cf.cond_br %p, ^c(%1 : i32), ^a(%1 : i32)
^c(%w: i32):
  return %w : i32
}
