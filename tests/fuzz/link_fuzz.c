/* A stream of link frames. Each that is read must be written back as the same frame. */
#include "tests/fuzz/support/fuzz.h"

#include "common/link.h"

static void check_round_trip(const struct link_frame *frame, long size)
{
    struct buf out = {0};
    struct link_frame again;
    link_write(&out, frame);
    long size_again = link_read(out.data, out.length, LINK_FRAME_MAX, &again);
    assert(size_again == size && again.type == frame->type && again.flags == frame->flags &&
           again.attempt == frame->attempt && again.client_id == frame->client_id &&
           again.number == frame->number && again.length == frame->length);
    assert(strcmp(again.code.text, frame->code.text) == 0);
    assert(memcmp(again.token_hash, frame->token_hash, TOKEN_HASH_SIZE) == 0);
    assert(memcmp(again.text, frame->text, frame->length) == 0);
    buf_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *bytes = (const char *)data;
    struct link_frame frame;
    for (long taken; (taken = link_read(bytes, size, LINK_FRAME_MAX, &frame)) > 0;) {
        assert((size_t)taken <= size && frame.text + frame.length == bytes + taken);
        check_round_trip(&frame, taken);
        bytes += taken;
        size -= taken;
    }
    return 0;
}
