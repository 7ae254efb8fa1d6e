// RUN: toy-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s | toy-filecheck %s

// Only the blobs that are used are written back.
// CHECK:      dense_resource<weights> : tensor<2xi16>
// CHECK:      dialect_resources: {
// CHECK-NEXT:   builtin: {
// CHECK-NEXT:     weights: "0x020000000100FF00"
// CHECK-NEXT:   }
// CHECK-NEXT: }
"demo.op"() {a = dense_resource<weights> : tensor<2xi16>} : () -> ()
{-# dialect_resources: {builtin: {unused: "0x0100000007", weights: "0x020000000100ff00"}} #-}

// -----

// expected-error @+1 {{unknown key 'notes' in file metadata dictionary}}
{-# notes: {} #-}

// -----

// expected-error @+1 {{expected hex string blob for key 'short' to encode alignment in first 4 bytes}}
{-# dialect_resources: {builtin: {short: "0x01"}} #-}

// -----

// expected-error @+1 {{dialect 'nobody' is unknown}}
{-# dialect_resources: {nobody: {}} #-}
