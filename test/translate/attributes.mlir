// LLVM reads back each attribute with its meaning, and users' text as text.

// RUN: toy-translate --mlir-to-llvmir %s > %t.ll
// RUN: %if llvm-as && llvm-dis %{ llvm-as < %t.ll | llvm-dis | FileCheck %s %}
// RUN: FileCheck %s --check-prefix=OURS < %t.ll

// OURS: module asm "# \22quoted\22"
// OURS: @odd = global i8 0, section "\FF\22"
// OURS: @allocate(i64, i64 allocalign) allocsize(0) allockind("alloc,aligned")
// OURS: "target-cpu"="a\22 nounwind" null_pointer_is_valid alignstack(32) uwtable(sync) "cold \22" "k"="v"
// OURS-SAME: gc "shadow-stack" personality ptr @handler !prof !{!"function_entry_count", i64 12}
// OURS: br i1 {{.*}} !prof !{!"branch_weights", i32 9, i32 1}
// OURS: !0 = !{!"me\22}"}

// CHECK: module asm "# \22quoted\22"
module attributes {llvm.module_asm = ["# \"quoted\""], llvm.ident = "me\22}", llvm.commandline = "cc -c",
                   llvm.dependent_libraries = ["m", "z"], other.note} {
  // CHECK: @odd = global i8 0, section "\FF\22"
  llvm.mlir.global @odd(0 : i8) {section = "\FF\22"} : i8

  // CHECK: @past = global ptr getelementptr inbounds (i8, ptr @odd, i32 1)
  llvm.mlir.global @past() : !llvm.ptr {
    %0 = llvm.mlir.addressof @odd : !llvm.ptr
    %1 = llvm.getelementptr inbounds %0[1] : (!llvm.ptr) -> !llvm.ptr, i8
    llvm.return %1 : !llvm.ptr
  }

  // CHECK: declare ptr @allocate(i64, i64 allocalign) #[[ALLOCATE:[0-9]+]]
  llvm.func @allocate(i64, i64 {llvm.allocalign, other.note}) -> !llvm.ptr
    attributes {passthrough = [["allocsize", "4294967295"], ["allockind", "33"]]}
  llvm.func @handler(...) -> i32

  // CHECK: define void @f({{.*}}) #[[F:[0-9]+]] gc "shadow-stack" personality ptr @handler !prof ![[COUNT:[0-9]+]]
  llvm.func @f(%p: !llvm.ptr, %n: i64, %c: i1) attributes {
      personality = @handler, garbageCollector = "shadow-stack", function_entry_count = 12,
      target_cpu = "a\22 nounwind", no_nans_fp_math = false, llvm.emit_c_interface, note,
      passthrough = ["null_pointer_is_valid", ["alignstack", "32"], ["uwtable", "1"], "cold \22", ["k", "v"]]} {
    // CHECK: call void @llvm.memcpy.p0.p0.i64(ptr align 8 %v0, ptr %v0,
    "llvm.intr.memcpy"(%p, %p, %n) <{isVolatile = false, arg_attrs = [{llvm.align = 8}, {}, {}]}>
      : (!llvm.ptr, !llvm.ptr, i64) -> ()
    // CHECK: br i1 {{.*}} !prof ![[WEIGHTS:[0-9]+]]
    llvm.cond_br %c weights([9, 1]), ^end, ^end
  ^end:
    llvm.return
  }
}

// CHECK: #[[ALLOCATE]] = { allockind("alloc,aligned") allocsize(0) }
// CHECK: #[[F]] = { null_pointer_is_valid alignstack=32 uwtable(sync) "cold
// CHECK-SAME: "k"="v" "no-nans-fp-math"="false" "target-cpu"="a\22 nounwind" }
// CHECK: !llvm.ident = !{!0}
// CHECK: !llvm.commandline = !{!1}
// CHECK: !llvm.dependent-libraries = !{!2, !3}
// CHECK: !0 = !{!"me\22}"}
// CHECK: ![[COUNT]] = !{!"function_entry_count", i64 12}
// CHECK: ![[WEIGHTS]] = !{!"branch_weights", i32 9, i32 1}
