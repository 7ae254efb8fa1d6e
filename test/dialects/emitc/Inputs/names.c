#undef linux
int v1(int), FFT(int), EOF(int), M_PI(int), linux(int), div_t(int), _step(int), select(int);
int ffs(int), index(void), xor(int);
extern int v2[1], y1[1];

int v3(int x) { return x + 300; }
int random(int x) { return x + 1; }
int new(int x) { return x * 2; }

int main(void) {
  int sum = FFT(1) + EOF(1) + M_PI(1) + linux(1) + div_t(1) + _step(1) + select(1) + ffs(8);
  return !(sum == 15 && v1(1) == 321 && v2[0] == 20 && y1[0] == 5 && index() == 9 && xor(3) == 6);
}
