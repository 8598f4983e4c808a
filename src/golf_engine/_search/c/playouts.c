/* Trying each move on many shufflings. fair/playouts.py is its twin and explains it. */
#include <string.h>

#include "futures.h"

enum { CARD = 56, PER_DEPTH = 12, PER_CARD_UNDER = 10, PER_CARD_EXPOSED = 21 };
enum { PER_OTHER_CHANCE = -12, WITH_A_DOUBLE = 27, WITH_A_FOLLOWER = -24 };
enum { MOST_TRACED = 32, NO_CARD = -1 };
enum { NODES_PER_SHUFFLE = 64 }; /* about what one costs, in nodes of the exact search */

typedef struct {
    int worth, first_card;
} Run;

typedef struct {
    const Table *table;
    int worths[MOST_CARDS], traced;
    /* By rank: the cards to come that it could go on; and what each top card counts for there. */
    uint8_t first_chances[RANKS], chances[RANKS], chances_from[RANKS][RANKS];
} Player;

static void open_player(Player *player, const Table *table)
{
    *player = (Player){.table = table};
    int depths[MOST_CARDS] = {0};
    for (int pass = 0; pass < MOST_COLUMNS; pass++) /* each pass settles another row */
        for (int number = 0; number < table->card_count; number++)
            for (int i = 0; i < table->cards[number].under_count; i++)
                if (depths[number] <= depths[table->cards[number].lies_on[i]])
                    depths[number] = depths[table->cards[number].lies_on[i]] + 1;
    for (int number = 0; number < table->card_count; number++) {
        int under = table->cards[number].under_count;
        player->worths[number] = CARD + PER_DEPTH * depths[number] + PER_CARD_UNDER * under;
    }
    for (int rank = 0; rank < RANKS; rank++) {
        for (int top = 0; top < RANKS; top++)
            player->chances_from[top][rank] = table->fits[top][rank];
        for (int number = 0; number < table->card_count; number++)
            player->first_chances[rank] += table->fits[table->cards[number].rank][rank];
        for (int i = 0; i < table->stock_size; i++)
            player->first_chances[rank] += table->fits[table->stock[i]][rank];
    }
}

static Run best_run(Player *player, uint64_t heights, CardSet seen, int top)
{
    const Table *table = player->table;
    Run best = {0, NO_CARD};
    for (CardSet cards = playable(table, seen, top); any(cards) && player->traced < MOST_TRACED;) {
        int number = take_first(&cards);
        const TableCard *card = &table->cards[number];
        player->traced++;
        uint64_t after = heights - card->unit;
        CardSet others = without(seen, card->bit);
        int worth = player->worths[number] + PER_OTHER_CHANCE * player->chances[card->rank];
        worth += WITH_A_DOUBLE * any(both(others, table->of_rank[card->rank]));
        for (int i = 0; i < card->under_count; i++)
            worth += PER_CARD_EXPOSED * !(after & table->cards[card->lies_on[i]].covered_by);
        if (any(playable(table, others, card->rank)))
            worth += WITH_A_FOLLOWER + best_run(player, after, others, card->rank).worth;
        if (best.first_card == NO_CARD || worth > best.worth)
            best = (Run){worth, number};
    }
    return best;
}

static bool play_out(Player *player, int first_draw, int move)
{
    const Table *table = player->table;
    memcpy(player->chances, player->first_chances, RANKS);
    uint64_t heights = table->heights;
    CardSet exposed = table->exposed;
    int number = move == DRAW_CODE ? NO_CARD : exposed_card(table, move);
    for (int next_draw = first_draw, top;;) {
        if (number != NO_CARD) {
            const TableCard *card = &table->cards[number];
            heights -= card->unit;
            exposed = exposed_after(card, exposed, heights);
            top = card->rank;
            if (!heights)
                return true;
        } else if (next_draw < table->stock_size) {
            top = table->stock[next_draw++];
        } else {
            return false;
        }
        for (int rank = 0; rank < RANKS; rank++)
            player->chances[rank] -= player->chances_from[top][rank];
        CardSet fitting = playable(table, exposed, top);
        player->traced = 0;
        number = any(fitting) ? take_first(&fitting) : NO_CARD;
        if (any(fitting))
            number = best_run(player, heights, exposed, top).first_card;
    }
}

static void shuffle(uint8_t *ranks, int count, uint64_t *randoms_used)
{
    for (int last = count - 1; last > 0; last--) {
        uint64_t other = (scramble((*randoms_used)++) >> 32) * (uint64_t)(last + 1) >> 32;
        uint8_t rank = ranks[last];
        ranks[last] = ranks[other];
        ranks[other] = rank;
    }
}

/* Gives the face-down cards the first ranks of the stock. Returns their number. */
static int deal(Table *table, CardSet face_down)
{
    int dealt = 0;
    while (any(face_down)) {
        TableCard *card = &table->cards[take_first(&face_down)];
        table->of_rank[card->rank] = without(table->of_rank[card->rank], card->bit);
        card->rank = table->stock[dealt++];
        table->of_rank[card->rank] = either(table->of_rank[card->rank], card->bit);
    }
    golf_find_fitting(table);
    return dealt;
}

Outcome golf_count_wins(Table *table, int shuffles, Watch watch, Moves *moves)
{
    CardSet face_down = table->of_rank[FACE_DOWN];
    Player player;
    open_player(&player, table);
    uint64_t randoms_used = 0;
    for (int done = 0; done < shuffles; done++) {
        shuffle(table->stock, table->stock_size, &randoms_used);
        int first_draw = deal(table, face_down);
        for (int i = 0; i < moves->count; i++)
            moves->answers[i] += play_out(&player, first_draw, moves->codes[i]);
        if (is_interrupted(watch, NODES_PER_SHUFFLE * ((uint64_t)done + 1)))
            return INTERRUPTED;
    }
    return DONE;
}
