// Determinant by cofactor expansion, using variable-length arrays.
#include <math.h>
#include <stdio.h>

static void minor_of(int n, double m[n][n], int skip, double out[n - 1][n - 1]) {
  for (int r = 1; r < n; r++)
    for (int c = 0, k = 0; c < n; c++)
      if (c != skip) out[r - 1][k++] = m[r][c];
}

static double det(int n, double m[n][n]) {
  if (n == 1) return m[0][0];
  double sub[n - 1][n - 1];
  double sum = 0.0;
  for (int c = 0; c < n; c++) {
    minor_of(n, m, c, sub);
    sum += pow(-1, c) * m[0][c] * det(n - 1, sub);
  }
  return sum;
}

static long double trace(int n, int i, double (*m)[n]) {
  return i == n ? 0.0L : m[i][i] + trace(n, i + 1, m);
}

int main(void) {
  for (int n = 1; n <= 5; n++) {
    double m[n][n];
    for (int r = 0; r < n; r++)
      for (int c = 0; c < n; c++) m[r][c] = r == c ? 2.5 : 1.0 / (1 + r + c);
    printf("n=%d det=%9.4f trace=%.1Lf\n", n, det(n, m), trace(n, 0, m));
  }
  return 0;
}
