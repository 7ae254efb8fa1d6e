// RUN: toy-opt --allow-unregistered-dialect --mlir-print-debuginfo %s | toy-filecheck %s
// RUN: toy-opt --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope %s | toy-filecheck %s --check-prefix=LOCAL

// A block argument spells its location out; the aliases of ops are defined at the end.
// CHECK:      #[[ARGUMENT:.*]] = loc("b.c":3:4)
// CHECK-NEXT: module {
// CHECK:      ^bb0(%arg0: i1 loc("b.c":3:4)):
// CHECK-NEXT:   "demo.inner"() : () -> () loc(#[[INNER:.*]])
// CHECK-NEXT: }) : () -> () loc(#[[OUTER:.*]])
// CHECK:      #[[OUTER]] = loc("a.c":1:2)
// CHECK-NEXT: #[[INNER]] = loc("{{.*}}op-locations.mlir":[[@LINE+8]]:3)

// LOCAL-NOT: #loc
// LOCAL:     }) : () -> () loc("a.c":1:2)
// LOCAL-NOT: #loc

"demo.outer"() ({
^entry(%x: i1 loc(#argument)):
  "demo.inner"() : () -> ()
}) : () -> () loc(#outer)
#outer = loc("a.c":1:2)
#argument = loc("b.c":3:4)
