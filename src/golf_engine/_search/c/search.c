/* The exact search. search.py is its twin and explains it: both visit the same nodes. */
#include <stdlib.h>
#include <string.h>

#include "table.h"

enum { FIRST_MEMO_BITS = 14, FIRST_NODES = 4096 };

/* A position is one word: the heights, the column played plus one, and the cards drawn. */
enum { COLUMN_SHIFT = 7, HEIGHTS_SHIFT = 11, DRAWN_MASK = 127, COLUMN_MASK = 15, WAITING = -1 };

typedef struct {
    uint64_t position;
    uint32_t parent, next; /* indexes; node 0 is unused, so 0 ends a chain */
} Node;

typedef struct {
    uint32_t size;
    int fewest;                    /* no stack below this one holds a node */
    uint32_t stack[MAX_CARDS + 1]; /* by cards left */
} Queue;

typedef struct {
    const Table *table;
    int spare, fewest;
    uint32_t best;
    uint64_t visited, max_nodes;
    Watch watch;
    Outcome outcome;

    Tally stock_tally[MAX_CARDS + 1]; /* by cards drawn */
    Queue queues[MAX_CARDS];

    Node *nodes;
    size_t node_count, node_room;
    uint64_t *memo, key_mask; /* open addressing; 0 is a free slot */
    size_t memo_count;
    int memo_bits;
} Search;

static uint64_t pack(uint64_t heights, int column, int drawn)
{
    return heights << HEIGHTS_SHIFT | (uint64_t)(column + 1) << COLUMN_SHIFT | (uint64_t)drawn;
}

static inline uint64_t *slot_for(const Search *s, uint64_t position)
{
    uint64_t key = position & s->key_mask;
    /* Positions that differ only in the column played share a cache line. */
    uint64_t column = key & 7 << COLUMN_SHIFT;
    uint64_t hash = (key ^ column) * UINT64_C(0x9E3779B97F4A7C15) >> (64 - s->memo_bits);
    size_t i = (size_t)(hash ^ column >> COLUMN_SHIFT);
    while (s->memo[i] && (s->memo[i] & s->key_mask) != key)
        i = (i + 1) & (((size_t)1 << s->memo_bits) - 1);
    return &s->memo[i];
}

static inline bool is_new(Search *s, uint64_t position)
{
    uint64_t *slot = slot_for(s, position);
    if (*slot - 1 < position) /* a free slot wraps round to the largest value */
        return false;
    s->memo_count += !*slot;
    *slot = position;
    return true;
}

static bool grow_memo(Search *s)
{
    size_t size = (size_t)1 << s->memo_bits;
    int more_bits = s->memo_bits < 17 ? 2 : 1; /* leap while small: rehashing costs more */
    uint64_t *old = s->memo, *grown = calloc(size << more_bits, sizeof *grown);
    if (!grown)
        return false;
    s->memo = grown;
    s->memo_bits += more_bits;
    for (size_t i = 0; i < size; i++)
        if (old[i])
            *slot_for(s, old[i]) = old[i];
    free(old);
    return true;
}

static bool grow_nodes(Search *s)
{
    if (s->node_room > UINT32_MAX / 2 || s->node_room > SIZE_MAX / 2 / sizeof(Node))
        return false;
    Node *grown = realloc(s->nodes, 2 * s->node_room * sizeof(Node));
    if (!grown)
        return false;
    s->nodes = grown;
    s->node_room *= 2;
    return true;
}

/* Counts a node and makes room for it. False means that the search is over. */
static inline bool count_node(Search *s)
{
    size_t memo_size = (size_t)1 << s->memo_bits;
    size_t memo_room = s->memo_bits < 19 ? memo_size / 4 : memo_size / 4 * 3;
    if (s->visited == s->max_nodes)
        s->outcome = OUT_OF_NODES;
    else if (is_interrupted(s->watch, ++s->visited))
        s->outcome = INTERRUPTED;
    else if ((s->node_count == s->node_room && !grow_nodes(s)) ||
             (s->memo_count > memo_room && !grow_memo(s)))
        s->outcome = OUT_OF_MEMORY;
    return s->outcome == RUNNING;
}

static uint32_t add_node(Search *s, uint64_t position, uint32_t parent)
{
    s->nodes[s->node_count] = (Node){position, parent, 0};
    return (uint32_t)s->node_count++;
}

static inline void wait_for_card(Search *s, uint32_t node, int start, int left, const Tally *tally)
{
    for (int index = start; index < s->table->stock_size; index++) {
        if (tally->part.fitting[s->table->stock[index]]) {
            Queue *queue = &s->queues[index];
            s->nodes[node].next = queue->stack[left];
            queue->stack[left] = node;
            queue->fewest = left < queue->fewest ? left : queue->fewest;
            queue->size++;
            return;
        }
    }
}

static inline bool may_draw(const Table *t, const Tally *tally, int top)
{
    return enough(tally, &t->needs[0]) && !(t->forced_play && tally->part.fitting[top]);
}

static void visit(Search *s, uint32_t node, uint64_t position, int top, int left,
                  const Tally *tally);

static inline void play_on(Search *s, uint32_t node, uint64_t heights, int drawn, int top, int left,
                           const Tally *tally)
{
    const Table *t = s->table;
    for (unsigned fit = tally->part.fitting[top]; fit && s->outcome == RUNNING; fit &= fit - 1) {
        int column = lowest_bit(fit);
        const Rung *rung = rung_of(t, heights, column);
        uint64_t position = pack(after_play(t, heights, column), column, drawn);
        if (enough(tally, &t->needs[rung->rank]) && is_new(s, position) && count_node(s)) {
            Tally after;
            add(&after, tally, &rung->step);
            visit(s, add_node(s, position, node), position, rung->rank, left - 1, &after);
        }
    }
}

static void visit(Search *s, uint32_t node, uint64_t position, int top, int left,
                  const Tally *tally)
{
    uint64_t heights = position >> HEIGHTS_SHIFT;
    int drawn = (int)(position & DRAWN_MASK);
    if (left < s->fewest) {
        s->best = node;
        s->fewest = left;
        if (left <= s->spare)
            s->outcome = DONE;
    }
    if (may_draw(s->table, tally, top) && is_new(s, pack(heights, WAITING, drawn)))
        wait_for_card(s, node, drawn, left, tally);
    play_on(s, node, heights, drawn, top, left, tally);
}

static inline Tally tally_at(const Search *s, uint64_t heights, int drawn)
{
    Tally tally = s->stock_tally[drawn];
    for (int column = 0; column < s->table->width; column++)
        add(&tally, &tally, &rung_of(s->table, heights, column)->tally);
    return tally;
}

static void draw(Search *s, int index)
{
    Queue *queue = &s->queues[index];
    while (!queue->stack[queue->fewest])
        queue->fewest++;
    int left = queue->fewest, top = s->table->stock[index];
    uint32_t node = queue->stack[left];
    queue->stack[left] = s->nodes[node].next;
    queue->size--;

    uint64_t heights = s->nodes[node].position >> HEIGHTS_SHIFT;
    Tally tally = tally_at(s, heights, index + 1);
    if (may_draw(s->table, &tally, top))
        wait_for_card(s, node, index + 1, left, &tally);
    play_on(s, node, heights, index + 1, top, left, &tally);
}

static void sweep(Search *s)
{
    const Table *t = s->table;
    fill(&s->stock_tally[t->stock_size], s->spare);
    for (int index = t->stock_size - 1; index >= 0; index--)
        add(&s->stock_tally[index], &s->stock_tally[index + 1], &t->gives[t->stock[index]]);

    uint64_t start = pack(t->heights, 0, 0);
    Tally tally = tally_at(s, t->heights, 0);
    s->best = add_node(s, start, 0);
    if (t->cards_left <= s->spare || !count_node(s))
        return;
    visit(s, s->best, start, t->top, t->cards_left, &tally);
    for (bool busy = true; busy;) {
        busy = false;
        for (int index = 0; index < t->stock_size; index++) {
            if (s->queues[index].size && s->outcome == RUNNING && count_node(s)) {
                draw(s, index);
                busy = true;
            }
        }
    }
}

static void trace(const Search *s, const Node *node, Line *line)
{
    if (!node->parent)
        return;
    const Node *parent = &s->nodes[node->parent];
    trace(s, parent, line);
    for (uint64_t i = parent->position & DRAWN_MASK; i < (node->position & DRAWN_MASK); i++)
        line->moves[line->length++] = DRAW_CODE;
    line->moves[line->length++] = (uint8_t)((node->position >> COLUMN_SHIFT & COLUMN_MASK) - 1);
}

Outcome golf_search(const Table *table, int spare, uint64_t max_nodes, Watch watch, Line *line)
{
    Search *s = calloc(1, sizeof *s);
    if (!s)
        return OUT_OF_MEMORY;
    s->table = table;
    s->spare = spare;
    s->fewest = table->cards_left;
    s->max_nodes = max_nodes;
    s->watch = watch;
    s->key_mask = table->forced_play ? UINT64_MAX : ~(uint64_t)DRAWN_MASK;
    s->node_count = 1;
    s->node_room = FIRST_NODES;
    s->nodes = malloc(s->node_room * sizeof(Node));
    s->memo_bits = FIRST_MEMO_BITS;
    s->memo = calloc((size_t)1 << s->memo_bits, sizeof *s->memo);
    s->outcome = s->nodes && s->memo ? RUNNING : OUT_OF_MEMORY;
    if (s->outcome == RUNNING) {
        sweep(s);
        trace(s, &s->nodes[s->best], line);
        line->nodes = s->visited;
    }
    Outcome outcome = s->outcome == RUNNING ? DONE : s->outcome;
    free(s->nodes);
    free(s->memo);
    free(s);
    return outcome;
}
