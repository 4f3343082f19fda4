#include "tests/bench/load/party.h"

#include "common/io/program.h"
#include "common/jw.h"
#include "common/mem.h"
#include "tests/bench/load/words.h"

#include <stdio.h>

bool guest_is_owner(const struct guest *guest)
{
    return guest == guest->party->guests;
}

/* Where there are several, the two of a party use different ones. */
const struct server *guest_server(const struct guest *guest)
{
    const struct party *party = guest->party;
    const struct crowd *crowd = party->crowd;
    return &crowd->servers[(party->number + !guest_is_owner(guest)) % crowd->server_count];
}

static int guest_count(const struct party *party)
{
    return party->entry == ENTRY_BOT ? 1 : 2;
}

static struct guest *other(struct guest *guest)
{
    return &guest->party->guests[guest_count(guest->party) == 2 && guest_is_owner(guest)];
}

static void command(struct guest *guest, const char *type, const char *word)
{
    static struct buf json;
    json.length = 0;
    jw_object(&json, NULL);
    jw_string(&json, "t", type);
    jw_int(&json, "seq", ++guest->seq);
    if (strcmp(type, "ready") == 0)
        jw_bool(&json, "ready", true);
    if (word) {
        jw_int(&json, "turn", guest->party->turn);
        jw_string(&json, "word", word);
    }
    jw_object_end(&json);
    guest->party->crowd->dialect->send(guest, type, json.data, json.length);
}

__attribute__((noreturn)) static void reject(const char *why, struct span message)
{
    program_fail("%s: %.*s", why, (int)message.length, message.text);
}

struct party *party_enter(struct crowd *crowd, int number, enum entry entry)
{
    struct party *party = xcalloc(1, sizeof *party);
    *party = (struct party){.crowd = crowd, .number = number, .entry = entry};
    party->guests[0].party = party->guests[1].party = party;
    crowd->dialect->enter(&party->guests[0]);
    if (!crowd->dialect->has_rules)
        crowd->dialect->enter(&party->guests[1]);
    return party;
}

static void note_word(struct party *party, uint32_t word)
{
    party->word = word;
    key_set_add(&party->used, party->crowd->lexicon->word_keys.keys[word]);
}

bool party_move(struct party *party)
{
    const struct lexicon *lexicon = party->crowd->lexicon;
    struct guest *mover = &party->guests[party->mover];
    uint32_t word = party->crowd->dialect->has_rules
                        ? words_reply(lexicon, party->word, &party->used)
                        : (uint32_t)party->turn % lexicon->word_keys.count;
    if (word == KEY_ABSENT) {
        party->stage = STARTING;
        command(mover, "resign", NULL);
        return false;
    }
    command(mover, "play", lexicon_text(lexicon, word));
    note_word(party, word);
    party->stage = MOVING;
    party->turn++;
    return true;
}

static void become_idle(struct party *party)
{
    party->stage = IDLE;
    party->crowd->on_idle(party);
}

void party_start(struct party *party)
{
    party->stage = STARTING;
    if (!party->crowd->dialect->has_rules) {
        become_idle(party);
        return;
    }
    struct guest *first = &party->guests[guest_count(party) - 1];
    first->asked = true;
    command(first, guest_is_owner(first) ? "start" : "ready", NULL);
}

void party_leave(struct party *party)
{
    party->stage = LEAVING;
    for (int i = 0; i < guest_count(party); i++)
        command(&party->guests[i], "leave", NULL);
}

static void on_seating_view(struct guest *guest, struct span view)
{
    struct party *party = guest->party;
    bool is_full = scan_has(scan_past(view, "\"connected\":"), "\"connected\":");
    guest->id = scan_number(view, "\"you\":");
    guest->seated = is_full || !party->crowd->dialect->has_rules;
    if (!party->code[0] && party->crowd->dialect->has_rules) {
        struct span code = scan_last_text(view, "\"code\":\"");
        snprintf(party->code, sizeof party->code, "%.*s", (int)code.length, code.text);
        if (party->entry != ENTRY_BOT)
            party->crowd->dialect->enter(other(guest));
    }
    if (guest->seated && other(guest)->seated) {
        party->stage = SEATED;
        party->crowd->on_settled(party);
    }
}

static void on_lobby_view(struct guest *guest, struct span view)
{
    struct party *party = guest->party;
    if (party->stage != STARTING) {
        party->crowd->on_over(party);
        party->stage = STARTING;
    }
    guest->turn = 0;
    if (guest->asked || (guest_is_owner(guest) && !scan_has(view, "\"ready\":true")))
        return;
    guest->asked = true;
    command(guest, guest_is_owner(guest) ? "start" : "ready", NULL);
}

/* Reads a word that this party did not choose: the opening, or a bot's. */
static void learn_word(struct party *party, struct span view)
{
    struct span text = scan_last_text(view, "\"word\":\"");
    uint32_t word = words_find(party->crowd->lexicon, text.text, text.length);
    if (word == KEY_ABSENT)
        reject("the server has another word list (give the load its PARLOR_WORDS_VI)", view);
    note_word(party, word);
}

static void on_opening_view(struct guest *guest, struct span view, bool is_mover)
{
    struct party *party = guest->party;
    guest->asked = false;
    if (other(guest)->turn != 1)
        return;
    key_set_free(&party->used);
    learn_word(party, view);
    party->turn = 1;
    party->mover = (int)((is_mover ? guest : other(guest)) - party->guests);
    party->crowd->games++;
    if (party->entry != ENTRY_BOT)
        become_idle(party);
    else if (is_mover)
        party_move(party);
}

static void on_move_shown(struct guest *guest)
{
    struct party *party = guest->party;
    if (guest != &party->guests[party->mover])
        party->crowd->on_seen(party);
    if (other(guest)->turn == party->turn) {
        party->mover = !party->mover;
        become_idle(party);
    }
}

static void check_move(const struct guest *guest, struct span view, bool is_mover)
{
    const struct party *party = guest->party;
    const char *word = lexicon_text(party->crowd->lexicon, party->word);
    struct span shown = scan_last_text(view, "\"word\":\"");
    bool moved = guest == &party->guests[party->mover];
    if (party->stage != MOVING || guest->turn != party->turn || is_mover == moved ||
        scan_number(view, "\"ack\":") != guest->seq || !shown.text ||
        shown.length != strlen(word) || memcmp(shown.text, word, shown.length) != 0)
        reject("a view does not follow from the move", view);
}

static void on_game_view(struct guest *guest, struct span view)
{
    struct party *party = guest->party;
    struct span state = scan_past(view, "\"state\":");
    int64_t turn = scan_number(state, "\"turn\":");
    bool is_mover = scan_number(state, "\"player\":") == guest->id;
    if (turn == guest->turn)
        return; /* shown again after a failover */
    guest->turn = turn;
    if (turn == 1) {
        on_opening_view(guest, view, is_mover);
    } else if (party->entry != ENTRY_BOT) {
        check_move(guest, view, is_mover);
        on_move_shown(guest);
    } else if (is_mover) {
        party->crowd->bot_moves++;
        party->turn = turn;
        learn_word(party, state);
        party_move(party);
    }
}

static void on_view(struct guest *guest, struct span view)
{
    struct party *party = guest->party;
    party->crowd->views++;
    party->crowd->view_bytes += (int64_t)view.length;
    if (party->stage == SEATING) {
        on_seating_view(guest, view);
    } else if (party->stage == SEATED || party->stage == LEAVING) {
        return;
    } else if (!party->crowd->dialect->has_rules) {
        guest->turn++;
        on_move_shown(guest);
    } else if (scan_has(view, "\"phase\":\"playing\"")) {
        on_game_view(guest, view);
    } else {
        on_lobby_view(guest, view);
    }
}

static void on_error(struct guest *guest, struct span error)
{
    if (scan_has(error, "\"rate_limited\""))
        reject("a limit was reached (start the gateways with PARLOR_RATE_LIMITS=off)", error);
    /* A turn may run out while a move is on its way. */
    if (guest->party->stage != STARTING || !scan_has(error, "\"no_game\""))
        reject("the server refused", error);
}

void party_receive(struct guest *guest, struct span message)
{
    struct party *party = guest->party;
    if (!party->crowd->dialect->has_rules || scan_has(message, "\"t\":\"room\"")) {
        on_view(guest, message);
    } else if (scan_has(message, "\"t\":\"error\"")) {
        on_error(guest, message);
    } else if (scan_has(message, "\"t\":\"bye\"")) {
        if (party->stage != LEAVING)
            reject("a player was put out of a room", message);
        guest->seated = false;
        if (!other(guest)->seated)
            party->crowd->on_settled(party);
    }
}
