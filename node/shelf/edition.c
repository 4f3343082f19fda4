#include "node/shelf/edition.h"

#include "common/jw.h"
#include "common/mem.h"

#include <stdlib.h>
#include <time.h>

struct script *edition_load(const struct bundle *bundle, const struct script_limits *limits,
                            const struct script_io *io, struct buf *problem)
{
    struct script_file *files = xcalloc(bundle->count, sizeof *files);
    size_t count = 0;
    for (size_t i = 0; i < bundle->count; i++) {
        const struct bundle_file *file = &bundle->files[i];
        if (!bundle_file_is_page(file))
            files[count++] = (struct script_file){file->path, file->bytes, file->length};
    }
    struct script *script =
        script_load(bundle->name, bundle->edition, files, count, limits, io, problem);
    free(files);
    return script;
}

void edition_describe(const struct bundle *bundle, const struct script *script, struct buf *out)
{
    jw_object(out, NULL);
    jw_string(out, "name", bundle->name);
    jw_string(out, "edition", bundle->edition);
    jw_bool(out, "page", bundle_find(bundle, BUNDLE_PAGES "index.html"));
    script_describe(script, out);
    jw_object_end(out);
}

int64_t edition_cpu_us(void *unused)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * 1000000 + used.tv_nsec / 1000;
}
