include "mlir/Interfaces/SideEffectInterfaces.td"

def Peek_Dialect : Dialect { let name = "peek"; }
def Peek_Address : TypeDef<Peek_Dialect, "Address"> { let mnemonic = "address"; }

def Peek_StartOp : Op<Peek_Dialect, "start", [Pure]> {
  let arguments = (ins AnyMemRef:$buffer);
  let results = (outs Peek_Address:$start);
  let assemblyFormat = "$buffer `:` type($buffer) attr-dict";
}
