/*****************************************
 * Counts the islands in map.txt and
 * saves the labelled map as islands.txt.
 *****************************************/
#include <stdio.h>
#include <string.h>

#define ROWS 16
#define COLS 40

int fill(char map[][COLS], int rows, int r, int c, char label)
{
    if (r < 0 || r >= rows || c < 0 || map[r][c] != '#')
        return 0;
    map[r][c] = label;
    int area = 1;
    area += fill(map, rows, r - 1, c, label);
    area += fill(map, rows, r + 1, c, label);
    area += fill(map, rows, r, c - 1, label);
    area += fill(map, rows, r, c + 1, label);
    return area;
}

int main(void)
{
    char map[ROWS][COLS] = {{0}}, label = 'A', *land;
    int rows = 0, status = 1;
    FILE *in, *out;

    if ((in = fopen("map.txt", "r")) == NULL) goto done;
    if ((out = fopen("islands.txt", "w")) == NULL) goto close_in;

    while (rows < ROWS && fgets(map[rows], COLS, in))
        rows++;
    for (int r = 0; r < rows; r++) {
        while ((land = strchr(map[r], '#')) != NULL) {
            int area = fill(map, rows, r, (int)(land - map[r]), label);
            printf("Island %c has area %d\n", label++, area);
        }
        fputs(map[r], out);
    }
    status = 0;

    fclose(out);
close_in:
    fclose(in);
done:
    if (status) perror("islands");
    return status;
}
