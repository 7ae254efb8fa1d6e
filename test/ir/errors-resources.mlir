// RUN: toy-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{expected identifier key in file metadata dictionary}}
{-# 1: {} #-}

// -----

// expected-error @+1 {{expected identifier key for 'resource' entry}}
{-# dialect_resources: {1: {}} #-}

// -----

// expected-error @+1 {{unexpected 'resource' section for dialect 'arith'}}
{-# dialect_resources: {arith: {blob: "0x01000000"}} #-}

// -----

// expected-error @+1 {{dialect 'nobody' is unknown}}
{-# dialect_resources: {nobody: {}} #-}

// -----

// expected-error @+1 {{expected hex string blob for key 'blob' to encode alignment in first 4 bytes}}
{-# dialect_resources: {builtin: {blob: "0x01"}} #-}

// -----

// expected-error @+1 {{expected hex string blob for key 'blob' to encode alignment in first 4 bytes, but got non-power-of-2 value: 3}}
{-# dialect_resources: {builtin: {blob: "0x03000000"}} #-}

// -----

// expected-error @+1 {{redefinition of resource 'blob'}}
{-# dialect_resources: {builtin: {blob: "0x01000000", blob: "0x01000000"}} #-}

// -----

// expected-error @+1 {{expected identifier key for 'external_resources' entry}}
{-# external_resources: {tool: {1: true}} #-}

// -----

// expected-error @+1 {{expected string value for key 'key'}}
{-# external_resources: {tool: {key: 1}} #-}
