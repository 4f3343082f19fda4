/* Scripts, loaded in parlorctl itself under the limits that its environment gives. */
#pragma once

#include "node/ctl/ctl.h"
#include "node/shelf/stock.h"

/* As script_load. Faults that come later are not reported. */
struct script *rules_load_script(const struct bundle *bundle, struct buf *problem);

/* Puts the edition in the stock, unless Redis lacks it or it does not load. */
void rules_fetch_edition(struct ctl *ctl, struct stock *stock, const char *edition);
