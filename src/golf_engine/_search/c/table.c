/* Laying out a Table. module.c has checked that everything fits. */
#include "table.h"

void golf_add_column(Table *table, const uint8_t *ranks, int height)
{
    Column *column = &table->columns[table->width];
    column->shift = table->width ? column[-1].shift + column[-1].bits : 0;
    while (height >> column->bits)
        column->bits++;
    uint64_t unit = UINT64_C(1) << column->shift;
    column->height = height;
    column->first_card = table->card_count;
    table->heights += (uint64_t)height * unit;

    for (int i = 0; i < height; i++) {
        int number = table->card_count++;
        table->cards[number] = (TableCard){
            .bit = only(number),
            .unit = unit,
            .rank = ranks[i],
            .column = table->width,
            .under_count = i > 0,
            .lies_on = {number - 1},
        };
    }
    table->width++;
}

void golf_cover(Table *table, int upper_column, int lower_column)
{
    const Column *upper = &table->columns[upper_column], *lower = &table->columns[lower_column];
    if (upper->height && lower->height) {
        TableCard *card = &table->cards[upper->first_card];
        card->lies_on[card->under_count++] = lower->first_card;
        table->cards[lower->first_card].covered_by |= card->unit;
    }
}

void golf_finish_table(Table *table)
{
    for (int number = 0; number < table->card_count; number++) {
        TableCard *card = &table->cards[number];
        for (int i = 0; i < card->under_count; i++) {
            const TableCard *under = &table->cards[card->lies_on[i]];
            card->under[i] = (Under){under->bit, under->covered_by};
        }
        if (number == exposed_card(table, card->column) && !card->covered_by)
            table->exposed = either(table->exposed, card->bit);
        table->of_rank[card->rank] = either(table->of_rank[card->rank], card->bit);
    }
    for (int top = 0; top < RANKS; top++) {
        subtract(&table->played[top], &table->needs[top], &table->gives[top]);
        for (int rank = 0; rank < RANKS; rank++)
            if (table->fits[top][rank])
                table->followers[top][table->follower_count[top]++] = (uint8_t)rank;
    }
    golf_find_fitting(table);
}

void golf_find_fitting(Table *table)
{
    for (int top = 0; top < RANKS; top++) {
        CardSet fitting = {0, 0};
        for (int i = 0; i < table->follower_count[top]; i++)
            fitting = either(fitting, table->of_rank[table->followers[top][i]]);
        table->fitting[top] = fitting;
    }
}
