#include "node/host/frames.h"

json_t *frame_message(const struct link_frame *frame)
{
    return frame->length ? json_loadb(frame->text, frame->length, 0, NULL) : NULL;
}

struct input frame_input(const struct link_frame *frame, const json_t *message)
{
    static const enum input_kind kinds[] = {
        [LINK_MESSAGE] = INPUT_MESSAGE, [LINK_ENTER] = INPUT_ENTER,
        [LINK_ATTACH] = INPUT_ATTACH,   [LINK_DETACH] = INPUT_DETACH,
        [LINK_OPERATE] = INPUT_OPERATE,
    };
    return (struct input){kinds[frame->type], .client_id = frame->client_id,
                          .token_hash = frame->token_hash, .seen_v = frame->number,
                          .message = message};
}

struct link_frame frame_of_delivery(const struct output *output, const struct delivery *delivery,
                                    int64_t v)
{
    return (struct link_frame){
        .type = LINK_DELIVER,
        .flags = delivery->flags,
        .number = v,
        .text = delivery->length ? output->text.data + delivery->offset : NULL,
        .length = delivery->length,
    };
}
