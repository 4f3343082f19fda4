-- Players roll in turn, and each roll is kept. So a move reads, grows and changes nested tables,
-- draws on chance and sets a timer, all of which another node must arrive at too.
local LAST_TURN, TURN_MS = 150, 10000

local function whose_turn(state) return state.order[#state.rolls % #state.order + 1] end

return {
  title = "Rolls",
  players = { min = 2, max = 2 },

  start = function(room)
    local state = { order = {}, rolls = {}, totals = parlor.map() }
    for index, seat in ipairs(room.players) do
      state.order[index], state.totals[seat.id] = seat.id, { sum = 0 }
    end
    room.timer("late", TURN_MS)
    return state
  end,

  commands = {
    roll = function(state, room, player, message)
      if player ~= whose_turn(state) then return "not_your_turn" end
      local die, total = room.random(6), state.totals[player]
      total.sum = total.sum + die
      table.insert(state.rolls, { by = player, call = message.call, die = die, sum = total.sum })
      room.timer("late", TURN_MS)
      if #state.rolls == LAST_TURN then room.finish({ winner = player, reason = "last_roll" }) end
    end,
  },

  timers = {
    late = function(_, room) room.finish({ reason = "late" }) end,
  },

  view = function(state)
    return { player = whose_turn(state), rolls = state.rolls, totals = state.totals }
  end,
}
