#include "node/store/script.h"

/* CMake turns the file into bytes. */
const char store_script[] = {
#include "store.lua.inc"
    0};
