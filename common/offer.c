#include "common/offer.h"

#include <string.h>
#include <strings.h>

/* built_in.inc has a GAME(name) for each folder of node/games/; CMake writes it. */
const char *const offer_built_in[] = {
#define GAME(name) #name,
#include "built_in.inc"
#undef GAME
    NULL,
};

static const char expected[] = "all, none, or some of these with commas:"
#define GAME(name) " " #name
#include "built_in.inc"
#undef GAME
    ;

static const char separators[] = ", \t";

static bool is_word(const char *text, const char *word)
{
    size_t length = strcspn(text, separators);
    return length == strlen(word) && strncasecmp(text, word, length) == 0;
}

const char *offer_parse(const char *text, void *offer)
{
    *(const char **)offer = text;
    for (; *(text += strspn(text, separators)); text += strcspn(text, separators)) {
        const char *const *name = offer_built_in;
        while (*name && !is_word(text, *name))
            name++;
        if (!*name && !is_word(text, "all") && !is_word(text, "none"))
            return expected;
    }
    return NULL;
}

bool offer_includes(const char *offer, const char *name)
{
    if (!offer)
        return true;
    for (; *(offer += strspn(offer, separators)); offer += strcspn(offer, separators))
        if (is_word(offer, name) || is_word(offer, "all"))
            return true;
    return false;
}
