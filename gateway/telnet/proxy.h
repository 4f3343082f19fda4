/* The header in which a proxy gives the client's address: the PROXY protocol, versions 1 and 2. */
#pragma once

#include "gateway/limit/ip.h"

#include <stddef.h>

enum { PROXY_HEADER_MAX = 4096, PROXY_INCOMPLETE = 0, PROXY_BAD = -1 };

/* Gives the length of the header that begins `bytes`, or one of the two outcomes above. `client` is
 * left alone by a header that names nobody, such as a health check's. */
int proxy_header_parse(const uint8_t *bytes, size_t length, struct ip *client);
