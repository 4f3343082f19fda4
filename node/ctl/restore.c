/* parlorctl restore. */
#include "node/ctl/commands.h"
#include "node/ctl/repair.h"
#include "node/ctl/stored.h"
#include "node/ctl/terminal.h"

static void check_restorable(struct code code, const struct stored *stored)
{
    if (stored->lease.kind == ROOM_LEASE_CLOSED)
        program_fail("room %s is closed for good, and cannot be restored", code.text);
    if (stored->lease.kind != ROOM_LEASE_ASIDE)
        program_fail("room %s is not set aside, so nothing was changed", code.text);
    if (!stored->room)
        program_fail(
            "room %s stays aside, since this build cannot replay its log. Keep "
            "\"parlorctl room %s --json\" for a bug report; \"parlorctl close %s\" removes it",
            code.text, code.text, code.text);
}

int restore_command(struct ctl *ctl, char **arguments)
{
    struct code code = ctl_code(arguments[0]);
    struct stored stored;
    stored_open(ctl, code, &stored);
    check_restorable(code, &stored);
    if (!repair_restore(ctl, code, json_string_value(stored.lease_reply)))
        program_fail("room %s was not restored: its lease has just changed, or cannot be read",
                     code.text);

    bool unattended = room_status(stored.room).unattended;
    if (unattended)
        repair_list_unattended(ctl, code);
    terminal_printf("Room %s is restored. %s\n", code.text,
                    unattended ? "A node will take it up by itself."
                               : "A node will take it up when someone enters it.");
    stored_close(&stored);
    return 0;
}
