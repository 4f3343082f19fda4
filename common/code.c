#include "common/code.h"

#include <string.h>

static const char alphabet[] = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";

bool code_parse(const char *typed, struct code *code)
{
    size_t length = 0;
    *code = (struct code){0};
    for (; typed && *typed; typed++) {
        char letter = *typed >= 'a' && *typed <= 'z' ? *typed - 'a' + 'A' : *typed;
        if (strchr(" \t-", letter))
            continue;
        if (length == CODE_LENGTH || !strchr(alphabet, letter))
            return false;
        code->text[length++] = letter;
    }
    return length == CODE_LENGTH;
}

struct code code_from_random(uint64_t random)
{
    struct code code = {0};
    for (int i = 0; i < CODE_LENGTH; i++, random /= sizeof alphabet - 1)
        code.text[i] = alphabet[random % (sizeof alphabet - 1)];
    return code;
}

uint64_t code_number(struct code code)
{
    uint64_t number = 0;
    for (int i = 0; i < CODE_LENGTH; i++)
        number = number << 8 | (uint8_t)code.text[i];
    return number;
}
