// RUN: toy-opt %s --allow-unregistered-dialect --view-op-graph -o %t.after 2> %t.dot
// RUN: FileCheck %s < %t.dot
// RUN: toy-opt %s --allow-unregistered-dialect | cmp %t.after
// RUN: toy-opt %s --allow-unregistered-dialect -o /dev/null 2>&1 \
// RUN:   --view-op-graph='print-control-flow-edges print-data-flow-edges=false print-attrs=false print-result-types=false' \
// RUN:   | FileCheck %s --check-prefix=CONTROL --implicit-check-not=solid --implicit-check-not=value
// RUN: toy-opt %s --allow-unregistered-dialect -p 'func.func(view-op-graph{max-label-len=4})' -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=EACH

// CHECK:      digraph G {
// CHECK-NEXT:   compound = true;
// CHECK-NEXT:   subgraph cluster_1 {
// CHECK-NEXT:     v2 [label = " ", shape = plain];
// CHECK-NEXT:     label = "builtin.module : ()\l";
// CHECK:        label = "func.func : ()\lfunction_type: (i1) -\> i32\lsym_name: \"spin\"\l";
// CHECK:        v9 [label = "<res_arg0> %arg0 i1", shape = Mrecord];
// CHECK-NEXT:   v10 [fillcolor = "0.000000 0.3 0.95", label = "{arith.constant\l\lvalue: -1 : i32\l|{<res_c_2D1_i32> %c-1_i32 i32}}", shape = Mrecord, style = filled];
// CHECK:        label = "scf.if : (i32)\l";
// EACH:         digraph G {
// EACH:         value: -1 :...\l
// EACH:         digraph G {
// CONTROL:      label = "scf.if";
func.func @spin(%again: i1) -> i32 {
  %one = arith.constant -1 : i32
  cf.br ^loop
^loop:
  %picked = scf.if %again -> i32 {
    scf.yield %one : i32
  } else {
    scf.yield %one : i32
  }
  %square = arith.muli %picked, %picked : i32
  cf.cond_br %again, ^loop, ^done
^done:
  return %square : i32
}

// CHECK: label = "{odd.\{\"\<\|\\N\\0A\l\la\|b: \"\>\}\\\\&amp;lt; \ \\22\"\l}"
// CHECK: label = "{odd.large\l\lall: dense\<7\> : tensor\<99xi8\>\llist: [...]\lsome: {{\[\[}}...]] : tensor\<1x17xi8\>\l}"
func.func @text() {
  "odd.{\"<|\\N\n"() {"a|b" = ">}\\&lt;  \""} : () -> ()
  "odd.large"() {
    some = dense<[[1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4, 5, 6, 7, 8]]> : tensor<1x17xi8>,
    list = [1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4, 5, 6, 7, 8],
    all = dense<7> : tensor<99xi8>
  } : () -> ()
  return
}

// CHECK-NOT:    dashed
// CHECK:        v10:res_c_2D1_i32:s -> v18:arg_c_2D1_i32:n[style = solid];
// CHECK:        v9:res_arg0:s -> v15[lhead = cluster_14, style = solid];
// CHECK-NEXT:   v15 -> v22:arg_0:n[ltail = cluster_14, style = solid];
// CHECK-NEXT:   v15 -> v22:arg1_0:n[ltail = cluster_14, style = solid];

// CONTROL:      v10 -> v11[style = dashed];
// CONTROL:      v11 -> v15[lhead = cluster_14, style = dashed];
// CONTROL-NEXT: v23 -> v15[lhead = cluster_14, style = dashed];
// CONTROL-NEXT: v23 -> v26[style = dashed];
