include "Net.td"

def : FormatOf<Net_WaitOp, "`for` $time attr-dict">;
def : FormatOf<Net_Bus, "`<` $width `>`">;
def : FormatOf<Net_Route, "`<` $from `to` $to `>`", (ins "int":$from, "Attribute":$to)>;
