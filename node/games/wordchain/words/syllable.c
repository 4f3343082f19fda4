#include "node/games/wordchain/words/syllable.h"

#include "node/games/wordchain/words/spelling.h"

enum mark {
    GRAVE = 0x300,
    ACUTE = 0x301,
    CIRCUMFLEX = 0x302,
    TILDE = 0x303,
    BREVE = 0x306,
    HOOK = 0x309,
    HORN = 0x31b,
    DOT_BELOW = 0x323,
    STROKE = 0x335,
};

/* A syllable taken apart. The tone belongs to the whole, wherever it was written. */
struct parts {
    int32_t letters[SPELLING_POINTS_MAX];
    int32_t shapes[SPELLING_POINTS_MAX]; /* what makes â, ă, ơ and đ letters of their own, or 0 */
    int count;
    int32_t tone;
    uint64_t strays; /* a key of the marks that are neither, or 0 */
};

#define BIT(letter) (1U << ((letter) - 'a'))

static bool is_among(int32_t letter, unsigned set)
{
    return letter >= 'a' && letter <= 'z' && (set & BIT(letter));
}

static bool is_vowel(int32_t letter)
{
    return is_among(letter, BIT('a') | BIT('e') | BIT('i') | BIT('o') | BIT('u') | BIT('y'));
}

static void add_mark(struct parts *parts, int32_t mark)
{
    int last = parts->count - 1;
    bool on_vowel = last >= 0 && is_vowel(parts->letters[last]);
    bool is_tone =
        mark == GRAVE || mark == ACUTE || mark == TILDE || mark == HOOK || mark == DOT_BELOW;
    bool is_shape = mark == CIRCUMFLEX || mark == BREVE || mark == HORN;

    if (on_vowel && is_tone && !parts->tone)
        parts->tone = mark;
    else if (on_vowel && is_shape && !parts->shapes[last])
        parts->shapes[last] = mark;
    else
        parts->strays = key_extend(parts->strays, (uint64_t)parts->count << 32 | mark);
}

/* kỹ is kĩ, quý is quí and quýt is quít; but tay is not tai, nor thúy thúi, nor ý í. */
static void prefer_i(struct parts *parts)
{
    const unsigned onsets =
        BIT('h') | BIT('k') | BIT('l') | BIT('m') | BIT('s') | BIT('t') | BIT('v');
    int32_t *letters = parts->letters;
    if (parts->count == 2 && letters[1] == 'y' && is_among(letters[0], onsets))
        letters[1] = 'i';
    if ((parts->count == 3 || (parts->count == 4 && letters[3] == 't')) && letters[0] == 'q' &&
        letters[1] == 'u' && letters[2] == 'y')
        letters[2] = 'i';
}

static bool is_onset(const int32_t *letters, int count)
{
    const unsigned before_h = BIT('c') | BIT('g') | BIT('k') | BIT('n') | BIT('p') | BIT('t');
    if (count <= 1)
        return !count || is_among(letters[0], ~(BIT('f') | BIT('j') | BIT('w') | BIT('z')));
    if (letters[0] == 'n' && letters[1] == 'g')
        return count == 2 || (count == 3 && letters[2] == 'h');
    return count == 2 && (letters[1] == 'h' ? is_among(letters[0], before_h)
                                            : letters[0] == 't' && letters[1] == 'r');
}

static bool is_coda(const int32_t *letters, int count, int32_t tone)
{
    if (!count)
        return true;
    if (letters[0] == 'm' || letters[0] == 'n')
        return count == 1 ||
               (count == 2 && letters[0] == 'n' && (letters[1] == 'g' || letters[1] == 'h'));
    bool stop = count == 1 ? is_among(letters[0], BIT('c') | BIT('p') | BIT('t'))
                           : count == 2 && letters[0] == 'c' && letters[1] == 'h';
    return stop && (tone == ACUTE || tone == DOT_BELOW);
}

/* An onset, vowels, and a coda that goes with the tone. The vowels of qu and gi count as vowels. */
static bool has_native_shape(const struct parts *parts)
{
    int onset = 0;
    while (onset < parts->count && !is_vowel(parts->letters[onset]))
        onset++;
    int coda = onset;
    while (coda < parts->count && is_vowel(parts->letters[coda]))
        coda++;
    return coda > onset && is_onset(parts->letters, onset) &&
           is_coda(parts->letters + coda, parts->count - coda, parts->tone);
}

struct syllable syllable_fold(const int32_t *points, int count)
{
    struct parts parts;
    parts.count = parts.tone = 0;
    parts.strays = 0;
    for (int i = 0; i < count; i++) {
        if (is_mark(points[i])) {
            add_mark(&parts, points[i]);
            continue;
        }
        parts.letters[parts.count] = points[i] == D_WITH_STROKE ? 'd' : points[i];
        parts.shapes[parts.count++] = points[i] == D_WITH_STROKE ? STROKE : 0;
    }
    prefer_i(&parts);

    struct syllable syllable = {
        .key = key_extend(parts.strays, parts.tone),
        .stray_mark = parts.strays,
        .foreign = !has_native_shape(&parts),
    };
    for (int i = 0; i < parts.count; i++) {
        syllable.key = key_extend(syllable.key, (uint64_t)parts.shapes[i] << 32 | parts.letters[i]);
        syllable.bare = key_extend(syllable.bare, parts.letters[i]);
    }
    return syllable;
}
