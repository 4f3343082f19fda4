-- Sealed bids, with a little of everything that a scripted game can use.
local ROUNDS = 3

local function deal(state, room, player)
  state.purses[player] = 10
  state.passwords[player] = ("secret-%d-%d"):format(player, room.random(1000))
end

local function richest(state)
  local best
  for player, purse in pairs(state.purses) do
    if not best or purse > state.purses[best] then best = player end
  end
  return best
end

return {
  players = { min = 2, max = 4 },
  options = { prize = { default = 5, min = 1, max = 9 } },

  start = function(room)
    local state = { round = 1, purses = parlor.map(), passwords = {}, heckles = {} }
    for _, player in ipairs(room.players) do
      deal(state, room, player.id)
    end
    room.collect(20000)
    return state
  end,

  joined = deal,

  commands = {
    heckle = function(state, room, player, message)
      table.insert(state.heckles, player)
      if type(message.loud) ~= "boolean" then return "bad_message" end
      if #state.heckles > 3 then table.remove(state.heckles, 1) end
      room.emit("password", state.passwords[player], player)
      room.timer("hush", 3000)
    end,
  },

  timers = {
    hush = function(state) state.heckles = {} end,
  },

  moves = {
    -- Anything but a number makes this throw.
    bid = function(state, _, player, message)
      if message.n < 0 or message.n > state.purses[player] then return "bad_bid" end
    end,
  },

  collected = function(state, room, moves)
    local buyer
    for player, move in pairs(moves) do
      if not buyer or move.n > moves[buyer].n then buyer = player end
    end
    if buyer then
      state.purses[buyer] = state.purses[buyer] - moves[buyer].n + room.options.prize
    end
    state.round = state.round + 1
    if state.round > ROUNDS then return room.finish({ winner = richest(state) }) end
    room.collect(20000)
  end,

  bot = function(state, room, player)
    return { t = "bid", n = math.min(room.random(5), state.purses[player]) }
  end,

  view = function(state, player)
    return {
      round = state.round,
      heckles = state.heckles,
      purse = state.purses[player],
      password = state.passwords[player],
    }
  end,
}
