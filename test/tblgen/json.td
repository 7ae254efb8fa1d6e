// RUN: toy-tblgen --dump-json %s | toy-filecheck %s

class C;
def D : C {
  bits<2> b = 1;
  dag d = (D:$self 1:$x, ?);
  string s = "quote \" and \n";
}

// CHECK:      {"!instanceof":{"C":["D"]},"!tablegen_json_version":1,
// CHECK-SAME: "D":{"!anonymous":false,"!fields":[],"!locs":["json.td:4"],"!name":"D","!superclasses":["C"],
// CHECK-SAME: "b":[1,0],
// CHECK-SAME: "d":{"args":[{{\[}}1,"x"],[null,null]],"kind":"dag","name":"self",
// CHECK-SAME: "operator":{"def":"D","kind":"def","printable":"D"},"printable":"(D:$self 1:$x, ?)"},
// CHECK-SAME: "s":"quote \" and \n"}}
