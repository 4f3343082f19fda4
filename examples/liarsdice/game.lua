local function within(n, most) return math.type(n) == "integer" and n >= 1 and n <= most end

local function matching(cup, face)
  local found = 0
  for _, die in ipairs(cup) do found = found + (die == face and 1 or 0) end
  return found
end

local function roll(state, room)
  state.cups, state.queue, state.total, state.bid = {}, {}, 0, nil
  for _, seat in ipairs(room.players) do
    local id, cup = seat.id, {}
    for die = 1, state.dice[id] or room.options.dice do cup[die] = room.random(6) end
    state.cups[id], state.dice[id], state.total = cup, #cup, state.total + #cup
    if #cup > 0 then table.insert(state.queue, id == state.loser and 1 or #state.queue + 1, id) end
  end
  if #state.queue == 1 then room.finish({ winner = state.queue[1] }) end
  return state
end

---@type parlor.Game
return {
  title = "Liar's Dice",
  players = { min = 2, max = 6 },
  options = { dice = { default = 5, min = 1, max = 6, label = "Dice each" } },
  start = function(room) return roll({ dice = parlor.map() }, room) end,
  left = function(state, room, player) state.dice[player] = nil; roll(state, room) end,
  commands = {
    bid = function(state, _, player, message)
      local count, face, last = message.count, message.face, state.bid
      if player ~= state.queue[1] then return "not_your_turn" end
      if not (within(count, state.total) and within(face, 6)) then return "bad_bid" end
      if last and count * 6 + face <= last.count * 6 + last.face then return "too_low" end
      state.bid = { by = player, count = count, face = face }
      table.insert(state.queue, table.remove(state.queue, 1))
    end,
    call = function(state, room, player)
      local bid, found = state.bid, 0
      if player ~= state.queue[1] then return "not_your_turn" end
      if not bid then return "no_bid" end
      for _, cup in pairs(state.cups) do found = found + matching(cup, bid.face) end
      state.loser = found < bid.count and bid.by or player
      state.dice[state.loser] = state.dice[state.loser] - 1
      state.shown = { cups = parlor.map(state.cups), bid = bid, found = found, loser = state.loser }
      roll(state, room)
    end,
  },
  view = function(state, player)
    return { turn = state.queue[1], bid = state.bid, dice = state.dice, shown = state.shown,
             cup = state.cups[player] }
  end,
  bot = function(state, room, player)
    if player ~= state.queue[1] then return nil end
    local cup, bid = state.cups[player], state.bid or { count = 0, face = 6 }
    local likely = matching(cup, bid.face) + (state.total - #cup) / 6
    if bid.count > likely + 0.7 or bid.count == state.total then return { t = "call" } end
    local face = cup[room.random(#cup)]
    return { t = "bid", count = bid.count + (face > bid.face and 0 or 1), face = face }
  end,
}
