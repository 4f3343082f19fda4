-- Players take turns adding 1, 2 or 3 to a total. Whoever reaches the goal wins.

---@type parlor.Game
return {
  title = "Starter",
  players = { min = 2, max = 6 },
  options = { goal = { default = 21, min = 5, max = 100, label = "Goal" } },

  -- Returns the state of a new game: plain tables, numbers, strings and booleans.
  start = function(room)
    local queue = {}
    for i, seat in ipairs(room.players) do queue[i] = seat.id end
    return { total = 0, queue = queue }
  end,

  -- A command changes the state in place, or returns a code to refuse.
  commands = {
    add = function(state, room, player, message)
      if player ~= state.queue[1] then return "not_your_turn" end
      if message.n ~= 1 and message.n ~= 2 and message.n ~= 3 then return "bad_number" end
      state.total = state.total + message.n
      table.insert(state.queue, table.remove(state.queue, 1))
      if state.total >= room.options.goal then room.finish({ winner = player }) end
    end,
  },

  left = function(state, room, player)
    for i = #state.queue, 1, -1 do
      if state.queue[i] == player then table.remove(state.queue, i) end
    end
    if #state.queue == 1 then room.finish({ winner = state.queue[1] }) end
  end,

  -- What one player is shown. A second argument says who, and is nil for a watcher.
  view = function(state)
    return { total = state.total, turn = state.queue[1] }
  end,

  -- A bot's next message, or nil if it has nothing to do.
  bot = function(state, room, player)
    if player ~= state.queue[1] then return nil end
    local missing = room.options.goal - state.total
    return { t = "add", n = missing <= 3 and missing or room.random(3) }
  end,
}
