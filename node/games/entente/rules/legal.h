/* Which orders can be given. One is legal if some orders of the other units would let it work. */
#pragma once

#include "node/games/entente/rules/order.h"

/*
 * Returns NULL for a legal order of the power in `unit.power`, and fills in what the board says:
 * the units' kinds and coasts, and the coast moved to if only one can be reached. Otherwise returns
 * why not: "no_unit", "not_yours", "wrong_phase", "unreachable", "coast_needed", "no_other_unit",
 * "cannot_support", "cannot_convoy", "cannot_retreat", "cannot_build", "kind_needed" or
 * "cannot_disband".
 */
const char *legal_check(const struct board *board, struct order *order);

/*
 * Whether a chain of the sea provinces marked in `fleets` joins two different coastal provinces.
 * If `chain` is not NULL, it gets the marked seas that the chain can reach from `from`.
 */
bool legal_sea_route(const bool fleets[PROVINCES_END], int from, int to, bool *chain);
