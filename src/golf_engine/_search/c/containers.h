/* Python's list and dict, for C. A zeroed one is empty, and its owner frees its items or slots. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct {
    void *items;
    size_t count, room;
} List;

/* The place of one more item of `size` bytes. NULL means out of memory. */
static inline void *append(List *list, size_t size)
{
    if (list->count == list->room) {
        size_t room = 2 * list->room + 16;
        void *items = room < SIZE_MAX / 2 / size ? realloc(list->items, room * size) : NULL;
        if (!items)
            return NULL;
        *list = (List){items, list->count, room};
    }
    return (char *)list->items + size * list->count++;
}

typedef struct {
    uint64_t key;
    int64_t value; /* 0 where the slot is free */
} MapSlot;

typedef struct {
    MapSlot *slots;
    size_t count, room; /* the room is a power of two */
} Map;

static inline MapSlot *slot_of(const Map *map, uint64_t key)
{
    size_t i = (size_t)((key ^ key >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (map->room - 1);
    while (map->slots[i].value && map->slots[i].key != key)
        i = (i + 1) & (map->room - 1);
    return &map->slots[i];
}

/* The key's value, or 0 if it has none. */
static inline int64_t look_up(const Map *map, uint64_t key)
{
    return map->room ? slot_of(map, key)->value : 0;
}

static inline bool grow(Map *map)
{
    Map grown = {NULL, map->count, map->room ? 2 * map->room : 256};
    if (!(grown.slots = calloc(grown.room, sizeof(MapSlot))))
        return false;
    for (size_t i = 0; i < map->room; i++)
        if (map->slots[i].value)
            *slot_of(&grown, map->slots[i].key) = map->slots[i];
    free(map->slots);
    *map = grown;
    return true;
}

/* `value` must not be 0. False means out of memory. */
static inline bool put(Map *map, uint64_t key, int64_t value)
{
    if (map->count >= map->room / 8 * 5 && !grow(map))
        return false;
    MapSlot *slot = slot_of(map, key);
    map->count += !slot->value;
    *slot = (MapSlot){key, value};
    return true;
}
