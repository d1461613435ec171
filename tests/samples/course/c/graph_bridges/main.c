#include <stdio.h>
#include <stdlib.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))

typedef struct edge { int to; struct edge *next; } edge_t;

typedef struct {
    int size, clock;
    struct vertex { int found; edge_t *edges; } v[]; /* flexible array member */
} graph_t;

static void add_edge(graph_t *g, int from, int to)
{
    edge_t *e = (edge_t *) malloc(sizeof(edge_t));
    e->to = to;
    e->next = g->v[from].edges;
    g->v[from].edges = e;
}

/* Stores in *low the earliest vertex that the subtree of u can reach. */
static void explore(graph_t *const g, const int u, const int parent, int *low)
{
    *low = g->v[u].found = ++g->clock;
    for (edge_t *e = g->v[u].edges; e; e = e->next) {
        int reach = g->v[e->to].found;
        if (e->to == parent) continue;
        if (!reach) {
            explore(g, e->to, u, &reach);
            if (reach > g->v[u].found) printf("bridge %d-%d\n", u, e->to);
        }
        *low = MIN(*low, reach);
    }
}

static void free_edges(edge_t *e)
{
    if (e != NULL) free_edges(e->next);
    free(e);
}

int main(void)
{
    int n, a, b, low;
    if (scanf("%d", &n) != 1) return EXIT_FAILURE;
    graph_t *g = calloc(1, sizeof *g + n * sizeof g->v[0]);
    g->size = n;
    while (scanf("%d%d", &a, &b) == 2) add_edge(g, a, b), add_edge(g, b, a);
    explore(g, 0, -1, &low);
    printf("visited %d of %d\n", g->clock, g->size);
    while (n--) free_edges(g->v[n].edges);
    free(g);
    return 0;
}
