/* The text of store.lua. It has a file of its own so that a test can link a mutant in its place. */
#pragma once

extern const char store_script[];
