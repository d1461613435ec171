/* Dynamic programming: the cheapest order in which to multiply matrices.
   All declarations come first, in the older style. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { long cost; int split; } CELL;

CELL **table;

long cheapest(const int *dim, int i, int j)
{
  CELL *cell = *(table + i) + j;
  long cost;
  int k;

  if (i == j || cell->cost > 0)
    return cell->cost;
  cell->cost = LONG_MAX;
  for (k = i; k < j; k++)
    {
      cost = cheapest (dim, i, k);
      cost += cheapest (dim, k + 1, j) + (long) dim[i] * dim[k + 1] * dim[j + 1];
      if (cost < cell->cost)
        {
          cell->cost = cost;
          cell->split = k;
        }
    }
  return cell->cost;
}

char *brackets(char *out, int i, int j)
{
  if (i == j)
    return out + sprintf (out, "%c", 'A' + i);
  *out++ = '(';
  out = brackets (brackets (out, i, table[i][j].split), table[i][j].split + 1, j);
  *out++ = ')';
  return out;
}

int main(void)
{
  static const int dim[] = { 12, 40, 7, 25, 3, 60, 18, 9 };
  const int n = 7;
  char text[64];
  int i;

  table = (CELL **) malloc (n * sizeof (CELL *));
  for (i = 0; i < n; i++)
    table[i] = (CELL *) calloc (n, sizeof (CELL));
  printf ("%ld multiplications\n", cheapest (dim, 0, n - 1));
  *brackets (text, 0, n - 1) = '\0';
  puts (text);
  for (i = 0; i < n; i++)
    free (table[i]);
  free (table);
  return 0;
}
