/* Arithmetic on eight worths at once: in SSE2, which every x86-64 has, or else in plain loops.
 * A compiler may find the vector code by itself, but gcc's is several times slower. */
#pragma once

#include <stdint.h>
#include <string.h>

enum { LANES = 8, SURE = 32766, ODDS_BITS = 14, HALF_SURE = SURE / 2 << ODDS_BITS };

typedef struct {
    int16_t of[LANES];
} Lanes;

typedef struct {
    int32_t of[LANES];
} Totals;

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(GOLF_PLAIN_LOOPS)
#include <emmintrin.h>

#define LOAD(from) _mm_loadu_si128((const __m128i *)(from))
#define STORE(into, value) _mm_storeu_si128((__m128i *)(into), value)

/* The larger worth in each lane. */
static inline void keep_larger(Lanes *into, const Lanes *a, const Lanes *b)
{
    STORE(into, _mm_max_epi16(LOAD(a), LOAD(b)));
}

/* Adds two worths to each total, each times its odds. */
static inline void add_two(Totals *totals, const int16_t odds[2], const Lanes worths[2])
{
    int32_t pair;
    memcpy(&pair, odds, sizeof pair);
    __m128i both_odds = _mm_set1_epi32(pair), a = LOAD(worths), b = LOAD(worths + 1);
    __m128i low = _mm_madd_epi16(_mm_unpacklo_epi16(a, b), both_odds);
    __m128i high = _mm_madd_epi16(_mm_unpackhi_epi16(a, b), both_odds);
    STORE(totals->of, _mm_add_epi32(LOAD(totals->of), low));
    STORE(totals->of + 4, _mm_add_epi32(LOAD(totals->of + 4), high));
}

/* Four totals as means, rounded toward the middle: only sure results are 0 or SURE. */
static inline __m128i rounded(__m128i totals)
{
    __m128i is_low = _mm_cmplt_epi32(totals, _mm_set1_epi32(HALF_SURE));
    return _mm_srai_epi32(_mm_add_epi32(totals, _mm_srli_epi32(is_low, 32 - ODDS_BITS)), ODDS_BITS);
}

/* The means that the totals stand for, rounded so. */
static inline void take_means(Lanes *into, const Totals *totals)
{
    STORE(into, _mm_packs_epi32(rounded(LOAD(totals->of)), rounded(LOAD(totals->of + 4))));
}

/* Shuffles the first half into the second like cards. Three times over, that transposes. */
static inline void interleave(__m128i into[LANES], const __m128i from[LANES])
{
    for (int i = 0; i < LANES / 2; i++) {
        into[2 * i] = _mm_unpacklo_epi16(from[i], from[i + LANES / 2]);
        into[2 * i + 1] = _mm_unpackhi_epi16(from[i], from[i + LANES / 2]);
    }
}

/* Takes one block from each row, and puts lane i of them all at `into[i * step]`. */
static inline void transpose(Lanes *into, size_t step, const Lanes *const rows[LANES], size_t block)
{
    __m128i a[LANES], b[LANES];
    for (int i = 0; i < LANES; i++)
        a[i] = LOAD(rows[i] + block);
    interleave(b, a);
    interleave(a, b);
    interleave(b, a);
    for (int i = 0; i < LANES; i++)
        STORE(into + i * step, b[i]);
}
#else /* the same functions */
static inline void keep_larger(Lanes *into, const Lanes *a, const Lanes *b)
{
    Lanes larger;
    for (int i = 0; i < LANES; i++)
        larger.of[i] = a->of[i] > b->of[i] ? a->of[i] : b->of[i];
    *into = larger;
}

static inline void add_two(Totals *totals, const int16_t odds[2], const Lanes worths[2])
{
    for (int i = 0; i < LANES; i++)
        totals->of[i] += odds[0] * worths[0].of[i] + odds[1] * worths[1].of[i];
}

static inline void take_means(Lanes *into, const Totals *totals)
{
    for (int i = 0; i < LANES; i++) {
        int32_t up = totals->of[i] < HALF_SURE ? (1 << ODDS_BITS) - 1 : 0;
        into->of[i] = (int16_t)((totals->of[i] + up) >> ODDS_BITS);
    }
}

static inline void transpose(Lanes *into, size_t step, const Lanes *const rows[LANES], size_t block)
{
    for (int i = 0; i < LANES; i++)
        for (int row = 0; row < LANES; row++)
            into[i * step].of[row] = rows[row][block].of[i];
}
#endif
