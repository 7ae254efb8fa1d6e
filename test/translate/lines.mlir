// RUN: toy-translate --mlir-to-llvmir -g --target=aarch64-linux-gnu %s > %t.ll
// RUN: FileCheck %s --check-prefix=OURS < %t.ll
// LLVM only warns of debug information that it cannot use.
// RUN: %if llvm-as && llvm-dis %{ llvm-as < %t.ll 2> %t | llvm-dis | FileCheck %s && test ! -s %t %}
// RUN: toy-translate --mlir-to-llvmir %s | FileCheck %s --check-prefix=PLAIN --implicit-check-not=dbg

// OURS: define i32 @twice({{.*}}) !dbg ![[TWICE:[0-9]+]] {
// OURS: add i32 %v0, %v0, !dbg !DILocation(line: 4, column: 7, scope: ![[TWICE]])
// OURS: ret {{.*}}line: 9, column: 0, scope: !DILexicalBlockFile(scope: ![[TWICE]], file: !DIFile(filename: "b\22.toy"
// OURS: define void @nowhere() {
// OURS: ![[TWICE]] = distinct !DISubprogram(name: "twice",{{.*}} line: 3,

// PLAIN: target triple = "x86_64-linux-gnu"
// CHECK: target triple = "aarch64-linux-gnu"
// CHECK: define i32 @twice({{.*}}) !dbg ![[TWICE:[0-9]+]] {
// CHECK-NEXT: b0:
// CHECK-NEXT: add i32 %v0, %v0, !dbg ![[ADD:[0-9]+]]
// CHECK-NEXT: call i32 @twice({{.*}}), !dbg ![[CALL:[0-9]+]]
// CHECK-NEXT: ret i32 {{.*}}, !dbg ![[RET:[0-9]+]]
// CHECK: define void @nowhere() {
// CHECK-DAG: ![[TWICE]] = distinct !DISubprogram(name: "twice",{{.*}} line: 3,
// CHECK-DAG: ![[ADD]] = !DILocation(line: 4, column: 7, scope: ![[TWICE]])
// CHECK-DAG: ![[CALL]] = !DILocation(line: 0, scope: ![[TWICE]])
// CHECK-DAG: ![[RET]] = !DILocation(line: 9, scope: ![[OTHER:[0-9]+]])
// CHECK-DAG: ![[OTHER]] = !DILexicalBlockFile(scope: ![[TWICE]], file: ![[FILE:[0-9]+]]
// CHECK-DAG: ![[FILE]] = !DIFile(filename: "b\22.toy"
module attributes {llvm.target_triple = "x86_64-linux-gnu", llvm.ident = "me"} {
  llvm.func @twice(%x: i32) -> i32 {
    %sum = llvm.add %x, %x : i32 loc("a.toy":4:7)
    %again = llvm.call @twice(%sum) : (i32) -> i32 loc(unknown)
    llvm.return %again : i32 loc("b\22.toy":9:70000)
  } loc("a.toy":3:1)
  llvm.func @nowhere() {
    llvm.return loc(unknown)
  } loc(unknown)
}
