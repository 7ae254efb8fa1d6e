// RUN: toy-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s | toy-filecheck %s

// Maps and sets get aliases in the order of their first use, whatever they were called.
// CHECK:      #map = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0 * 2)>
// CHECK-NEXT: #set = affine_set<(d0) : (-d0 + 4 >= 0)>
// CHECK:      {a = #set, b = memref<4xf32, #map>, c = [#map1, #map]}
#twice = affine_map<(i) -> (2 * i)>
#next = affine_map<(i) -> (1 + i)>
!buffer = memref<4xf32, #next>
"demo.op"() {c = [#twice, #next], b = !buffer, a = affine_set<(i) : (i <= 4)>} : () -> ()

// -----

// An alias is defined after those that it uses.
// CHECK:      #map = affine_map<() -> (0)>
// CHECK-NEXT: !tuple = tuple<tensor<i1, #map>, i1,
// CHECK:      () -> !tuple
"demo.op"() : () -> tuple<tensor<i1, affine_map<() -> (0)>>, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>

// -----

// CHECK: #distinct = distinct[0]<"x">
// CHECK: {a = distinct[1]<>, b = #distinct, c = distinct[2]<>, d = distinct[1]<>}
"demo.op"() {a = distinct[9]<>, b = distinct[4]<"x">, c = distinct[7]<unit>, d = distinct[9]<>} : () -> ()

// -----

// CHECK:      #loc = loc("inner")
// CHECK-NEXT: #loc1 = loc("outer"(#loc))
// CHECK:      {at = #loc1}
"demo.op"() {at = loc("outer"("inner"))} : () -> ()

// -----

#a = 1
// expected-error @+1 {{redefinition of attribute alias id 'a'}}
#a = 2

// -----

// expected-error @+1 {{type names with a '.' are reserved for dialect-defined names}}
!a.b = i1

// -----

// expected-error @+1 {{undefined symbol alias id 'missing'}}
"demo.op"() : () -> !missing

// -----

// expected-error @+1 {{operation location alias was never defined}}
"demo.op"() : () -> () loc(#nowhere)
