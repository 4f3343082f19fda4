-- A game that does whatever a message says, and checks nothing.

---Returns the table that a list of keys leads into, and the last key.
local function follow(state, path)
  for i = 1, #path - 1 do
    state = state[path[i]]
  end
  return state, path[#path]
end

local DEEDS = {
  set = function(into, key, message) into[key] = message.value end,
  divide = function(into, key, message) into[key] = into[key] / message.value end,
  insert = function(into, key, message) table.insert(into[key], message.at or 1, message.value) end,
  remove = function(into, key, message) table.remove(into[key], message.at) end,
  sort = function(into, key) table.sort(into[key]) end,
  map = function(into, key) parlor.map(into[key]) end,
  copy = function(into, key) into[key] = parlor.copy(into) end,
  byte = function(into, key, message)
    into[key] = string.char(message.value):rep(message.at or 1)
  end,
  find = function(into, key, message) into[key] = { into[key]:find(message.value, message.at) } end,
  gsub = function(into, key, message) into[key] = into[key]:gsub(message.value, message.with) end,
  clear = function(into)
    for key in pairs(into) do
      into[key] = nil
    end
  end,
  link = function(into, key, message, state)
    local from, name = follow(state, message.value)
    into[key] = from[name]
  end,
}

local function obey(state, room, player, message)
  for _, deed in ipairs(message.deeds or {}) do
    local into, key = follow(state, deed.path)
    DEEDS[deed.name](into, key, deed, state)
  end
  if message.timer then room.timer("again", message.timer) end
  if message.emit then room.emit(message.emit, state, message.to or player) end
  if message.collect then room.collect(message.collect, message.from) end
  if message.finish then room.finish(message.finish) end
  return message.refuse
end

return {
  players = { min = 1, max = 4 },
  options = { size = { default = 1, min = 0, max = 9 } },
  start = function(room) return { setup = room.setup, options = room.options } end,
  commands = { obey = obey },
  moves = { move = obey },
  lobby = { obey = obey },
  timers = { again = function(state, room) obey(state, room, nil, state.later) end },
  collected = function(state, room, moves)
    state.moves = moves
    obey(state, room, nil, state.later or {})
  end,
  joined = function(state, room) state.players = room.players end,
  bot = function(state) return state.bot end,
  view = function(state) return state end,
}
