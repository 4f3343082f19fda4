/* The built web client, read afresh for each request, so that a deploy needs no restart. */
#pragma once

#include "gateway/web/http.h"

/* Ends the process, saying what to do, unless `folder` holds a built client. */
void files_check(const char *folder);

/*
 * Answers with the file in `folder` that the request names. If there is none, `page` ("index.html")
 * answers instead, except under /_app/immutable/. Hidden files and symbolic links count as missing.
 */
void files_serve(struct http_request *request, const char *folder, const char *page);
