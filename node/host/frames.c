#include "node/host/frames.h"

#include "common/field.h"
#include "common/skim.h"
#include "common/user.h"

json_t *frame_message(const struct link_frame *frame)
{
    struct skimmed found;
    if (!frame->length)
        return NULL;
    return skim(frame->text, frame->length, &found)
               ? skimmed_to_json(&found)
               : json_loadb(frame->text, frame->length, 0, NULL);
}

json_t *frame_gist(const struct link_frame *frame)
{
    enum { GIST_BYTES_MAX = 32 << 10 };
    return frame->length > GIST_BYTES_MAX ? json_pack("{s:s}", "t", "unread")
                                          : frame_message(frame);
}

static const char *signed_user(const struct link_frame *frame, const json_t *message)
{
    const char *user = field_text(message, "user");
    return frame->type == LINK_ENTER && frame->flags & LINK_SIGNED && user_is_valid(user) ? user
                                                                                          : NULL;
}

struct input frame_input(const struct link_frame *frame, const json_t *message)
{
    static const enum input_kind kinds[] = {
        [LINK_ENTER] = INPUT_ENTER,
        [LINK_ATTACH] = INPUT_ATTACH,
        [LINK_DETACH] = INPUT_DETACH,
        [LINK_OPERATE] = INPUT_OPERATE,
    };
    if (frame->type == LINK_MESSAGE)
        return (struct input){INPUT_MESSAGE, .client_id = frame->client_id, .message = message,
                              .sender_tag = link_sender_tag(frame),
                              .sender_most = link_sender_most(frame)};
    return (struct input){kinds[frame->type],
                          .client_id = frame->client_id,
                          .token_hash = frame->token_hash,
                          .seen_v = frame->number,
                          .message = message,
                          .user = signed_user(frame, message)};
}

const char *frame_uncounted_room(const struct link_frame *frame, const struct game *founds)
{
    if (!(frame->flags & LINK_UNCOUNTED))
        return NULL;
    return founds->persistent ? "persistent" : founds->unattended ? "unattended" : NULL;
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
