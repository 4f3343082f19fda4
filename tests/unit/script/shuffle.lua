-- A game whose one command does seeded, random things to a table. agreement_test.c does the same
-- things in Lua as Debian ships it, and compares.

---@param seed integer
---@return fun(n: integer): integer
local function generator(seed)
  return function(n)
    seed = seed * 6364136223846793005 + 1442695040888963407
    return (seed >> 33) % n + 1
  end
end

local SCALARS =
  { 0, 1, -7, 1.0, 0.0, -0.0, 0.1, 1 / 0, math.maxinteger, "", "a", "'%\0\255", true, false }
local KEYS = { 1, 2, 3, 4, 9, 0, -1, 2.0, "1", "a", "b", "c", "d", "e", "\0", true, false }

local function show(value)
  if type(value) ~= "table" then return string.format("%q", value) end
  local parts = {}
  for key, member in pairs(value) do
    parts[#parts + 1] = show(key) .. "=" .. show(member)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

local function make(draw, depth)
  if depth == 0 or draw(3) > 1 then return SCALARS[draw(#SCALARS)] end
  local made = {}
  for _ = 2, draw(5) do
    made[KEYS[draw(#KEYS)]] = make(draw, depth - 1)
  end
  return made
end

local function pick_table(draw, from)
  for _ = 2, draw(4) do
    local inner = from[KEYS[draw(#KEYS)]]
    if type(inner) == "table" then from = inner end
  end
  return from
end

-- Each is given a table with any keys, and a list with no holes, whose length is therefore defined.
local DEEDS = {
  function(draw, any) any[KEYS[draw(#KEYS)]] = make(draw, 2) end,
  function(draw, any) rawset(any, KEYS[draw(#KEYS)], make(draw, 2)) end,
  function(draw, any) any[KEYS[draw(#KEYS)]] = nil end,
  function(draw, any) return rawget(any, KEYS[draw(#KEYS)]), next(any) == nil end,
  function(draw, any)
    local a, b = KEYS[draw(#KEYS)], KEYS[draw(#KEYS)]
    any[a], any[b] = any[b], any[a]
  end,
  function(draw, any)
    local key = KEYS[draw(#KEYS)]
    any[key] = { any[key] == any[key], a = any[key] }
  end,
  function(draw, any)
    local doomed, count = ({ "number", "string", "table" })[draw(3)], 0
    for key, member in next, any do
      count = count + 1
      if type(member) == doomed then any[key] = nil end
    end
    return count
  end,
  function(draw, _, list) list[#list + 1] = make(draw, 1) end,
  function(draw, _, list) table.insert(list, make(draw, 1)) end,
  function(draw, _, list)
    return (pcall(table.insert, list, draw(#list + 3) - 1, make(draw, 1)))
  end,
  function(_, _, list) return table.remove(list), #list, rawlen(list) end,
  function(draw, _, list)
    local ok, removed = pcall(table.remove, list, draw(#list + 2))
    return ok, ok and removed
  end,
  function(_, _, list) table.sort(list, function(a, b) return show(a) < show(b) end) end,
  function(draw, _, list) return table.unpack(list, draw(3)) end,
  function(draw, _, list) return table.move(list, draw(3), #list, draw(3), {}) end,
  function(draw, _, list)
    local numbers = { 1, 2, 3, 4, 5, 6 }
    table.move(numbers, draw(3), draw(6), draw(3))
    table.move(numbers, 1, draw(3), draw(#list + 1), list)
    local ok, text = pcall(table.concat, list, "-", draw(3), draw(#list + 1))
    return numbers, ok and text
  end,
  function(_, _, list)
    local count = 0
    for _ in ipairs(list) do count = count + 1 end
    return count
  end,
}

---Returns an account of all that it saw, and of the state at the end.
local function shuffle(state, seed)
  local draw, seen = generator(seed), {}
  for i = 1, draw(12) do
    seen[i] = show({ DEEDS[draw(#DEEDS)](draw, pick_table(draw, state.any), state.list) })
  end
  return table.concat(seen, " ") .. (draw(2) == 1 and show(state) or "")
end

return {
  players = { min = 1, max = 1 },
  start = function() return { any = {}, list = {} } end,
  commands = {
    shuffle = function(state, room, _, message)
      local account = shuffle(state, message.seed)
      if message.refuse then return "as_asked" end
      room.emit("account", (account:gsub("[^ -~]", string.byte)))
    end,
  },
  view = function() end,
}
