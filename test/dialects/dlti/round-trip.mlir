// RUN: toy-opt %s | toy-opt | FileCheck %s

// CHECK: dlti.dl_spec = #dlti.dl_spec<index = 32 : i64, "dlti.endianness" = "little">
module attributes {dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<index, 32>, "dlti.endianness" = "little">} {}

// CHECK: dlti.map = #dlti.map<"cores" = 8 : i32, f32 = #dlti.map<"fast" = true>>
module attributes {dlti.map = #dlti.map<"cores" = 8 : i32, f32 = #dlti.map<"fast" = true>>} {}

// CHECK: #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4096 : i64>>
module attributes {dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4096>>} {}

// CHECK: a.entry = #dlti.dl_entry<"key", [1, 2]>
// CHECK-SAME: a.pointers = #dlti.function_pointer_alignment<32, function_dependent = true>
module attributes {a.entry = #dlti.dl_entry<"key", [1, 2]>,
                   a.pointers = #dlti.function_pointer_alignment<32, function_dependent = true>} {}
