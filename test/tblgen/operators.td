// RUN: toy-tblgen %s | toy-filecheck %s

class Mark;
def in_ : Mark;
def out : Mark;
deftype Numbers = list<int>;
defvar primes = [2, 3] # [5, 7];
class Replace<string from, string to, string text> { string result = !subst(from, to, text); }

// CHECK-LABEL: def Dags {
def Dags {
  // CHECK-NEXT: dag joined = (in_ 1:$a, ?:$b, "c");
  dag joined = !con((in_ 1:$a, $b), (in_ "c"));
  // CHECK-NEXT: dag edited = (out:$o 1:$z, 2:$b, "c");
  dag edited = !setdagopname(!setdagop(!setdagname(!setdagarg(joined, "b", 2), 0, "z"), out), "o");
  // CHECK-NEXT: list<string> parts = ["c", ?, "b", "o", "out"];
  list<string> parts = [!getdagarg<string>(joined, 2), !getdagarg<string>(joined, "a"),
                        !getdagname(joined, 1), !getdagopname(edited), "" # !getdagop(edited)];
  // CHECK-NEXT: dag mapped = (out (out out:$x));
  dag mapped = !foreach(part, (in_ !dag(in_, [in_], ["x"])), !subst(in_, out, part));
}

// CHECK-LABEL: def Integers {
def Integers {
  // CHECK-NEXT: arithmetic = [6, -1, 24, -3, 3, 8, -4, 1, 2, 7, 5];
  Numbers arithmetic = [!add(1, 2, 3), !sub(1, 2), !mul(2, 3, 4), !div(-7, 2), !logtwo(9), !shl(1, 3),
                        !sra(-8, 1), !srl(-1, 63), !and(3, 6), !or(3, 6), !xor(3, 6)];
  // CHECK-NEXT: tests = [1, 0, 1, 1, 0, 1, 0, 1, 0];
  list<bit> tests = [!lt("a", "b"), !ge(1, 2), !ne(in_, out), !isa<Mark>(out), !exists<Mark>("no"),
                     !empty(""), !initialized(?), !match("f32", "^f[0-9]+$"), !not(5)];
  // CHECK-NEXT: chosen = 20;
  int chosen = !cond(!gt(1, 2) : 10, true : 20);
}

// CHECK-LABEL: def Lists {
def Lists {
  // CHECK-NEXT: sliced = [7, 5, 2];
  Numbers sliced = primes[3...2, 0];
  // CHECK-NEXT: squares = [25, 49];
  Numbers squares = !foreach(p, !filter(p, primes, !gt(p, 3)), !mul(p, p));
  // CHECK-NEXT: product = 210;
  int product = !foldl(1, primes, sum, p, !mul(sum, p));
  // CHECK-NEXT: mixed = [5, 3, 1, 4, 4, 2, 7, 3];
  Numbers mixed = !listflatten([!range(5, 0, -2), !listsplat(!size(primes), 2),
                                !listremove(primes, [3, 5]), [!head(!tail(primes))]]);
  // CHECK-NEXT: marks = [in_, out];
  list<Mark> marks = !instances<Mark>();
}

// CHECK-LABEL: def Strings {
def Strings {
  // CHECK-NEXT: all = ["2+3+5+7", "ELL", "ab", "b-b", "[2, 3, 5, 7]", "at2"];
  list<string> all = [!interleave(primes, "+"), !toupper(!substr("hello", 1, 3)), !tolower("A" "B"),
                      Replace<"a", "b", "a-a">.result, !repr(primes), "at" # !find("abc", "c")];
  // CHECK-NEXT: code joined = [{x; y}];
  string joined = [{x;}] # " y";
}
