// RUN: toy-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{expected a type or a quoted string}}
module attributes {a.b = #dlti.dl_entry<1, 2>} {}

// -----

// expected-error @below {{empty string as DLTI key is not allowed}}
module attributes {a.b = #dlti.map<"" = 1>} {}

// -----

// expected-error @below {{repeated DLTI key: "k"}}
module attributes {a.b = #dlti.map<"k" = 1, "k" = 2>} {}

// -----

// expected-error @below {{repeated DLTI key: i32}}
module attributes {a.b = #dlti.dl_spec<i32 = 1, i32 = 2>} {}

// -----

// expected-error @below {{type as DLTI key is not allowed: i32}}
module attributes {a.b = #dlti.target_device_spec<i32 = 1>} {}

// -----

// expected-error @below {{value associated with key "CPU" is not a DLTI device spec}}
module attributes {a.b = #dlti.target_system_spec<"CPU" = 1>} {}

// -----

// expected-error @below {{'dlti.dl_spec' is expected to be a #dlti.dl_spec attribute}}
module attributes {dlti.dl_spec = 1} {}

// -----

// expected-error @below {{'dlti.map' is expected to be a #dlti.map attribute}}
module attributes {dlti.map = #dlti.dl_spec<>} {}

// -----

// expected-error @below {{expected to be either 'big' or 'little'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}

// -----

// expected-error @below {{unknown data layout entry name: dlti.colour}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.colour" = 1>} {}

// -----

// expected-error @+1 {{'dlti.endianness' data layout entry is expected to be either 'big' or 'little'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}
