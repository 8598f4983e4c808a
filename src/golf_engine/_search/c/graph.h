/* The stock as a graph. fair/graph.py is its twin and explains it. */
#pragma once

#include "lanes.h"
#include "searches.h"

enum { FINE_BITS = 16 };

/* A CPU multiplies two edges at once. Where they are odd in number, the last has no odds. */
typedef struct {
    uint64_t key; /* the cards that each group has lost, above the draws made */
    int drawn, edge_count;
    int16_t odds[RANKS];
    uint32_t edges[RANKS]; /* the next node times RANKS, plus the rank */
} Node;

/* Fills an empty list with Nodes. False means out of memory. */
static inline bool build_graph(List *nodes, const Table *table, const uint8_t groups[RANKS])
{
    int sizes[RANKS] = {0};
    uint64_t steps[RANKS] = {1 << DRAWN_BITS}; /* what a card of each group adds to a key */
    for (int rank = 0; rank < RANKS; rank++)
        sizes[groups[rank]] += table->unknown_of_rank[rank];
    for (int group = 1; group < RANKS; group++)
        steps[group] = steps[group - 1] * (uint64_t)(sizes[group - 1] + 1);

    Map numbers = {0};
    Node *added = append(nodes, sizeof(Node));
    if (added)
        *added = (Node){0};
    for (size_t number = 0; added && number < nodes->count; number++) {
        Node node = ((Node *)nodes->items)[number];
        int blind = node.drawn - table->stock_size;
        int64_t shares = 1 << (FINE_BITS - 1), whole = 1 << (ODDS_BITS + FINE_BITS);
        for (int rank = 0; added && rank < RANKS && node.drawn < table->draws; rank++) {
            int size = sizes[groups[rank]], count = table->unknown_of_rank[rank];
            uint64_t step = blind < 0 ? 0 : steps[groups[rank]], key = node.key + step + 1;
            int64_t given = shares >> FINE_BITS;
            if (blind < 0) {
                shares += rank == table->stock[node.drawn] ? whole : 0;
            } else if (count) {
                int left = size - (int)(node.key / step % (uint64_t)(size + 1));
                shares += whole * left * count / (size * (table->unknown_count - blind));
            }
            if (shares >> FINE_BITS == given)
                continue;
            if (!look_up(&numbers, key)) {
                bool is_numbered = put(&numbers, key, (int64_t)nodes->count);
                if ((added = is_numbered ? append(nodes, sizeof(Node)) : NULL))
                    *added = (Node){.key = key, .drawn = node.drawn + 1};
            }
            node.odds[node.edge_count] = (int16_t)((shares >> FINE_BITS) - given);
            node.edges[node.edge_count++] = (uint32_t)(look_up(&numbers, key) * RANKS + rank);
        }
        ((Node *)nodes->items)[number] = node;
    }
    free(numbers.slots);
    return added;
}
