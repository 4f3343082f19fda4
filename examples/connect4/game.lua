-- Connect Four. A column is a list of discs from the bottom up, and a disc is a side: 1 or 2.

local WIDTH, HEIGHT = 7, 6
local DIRECTIONS = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }

---The cells of a line of four or more that a disc of `side` at x, y would be in, or nil.
---@param columns integer[][]
---@param x integer
---@param y integer
---@param side integer
---@return { x: integer, y: integer }[]?
local function line_through(columns, x, y, side)
  for _, direction in ipairs(DIRECTIONS) do
    local cells = { { x = x, y = y } }
    for sign = -1, 1, 2 do
      local dx, dy = sign * direction[1], sign * direction[2]
      local cx, cy = x + dx, y + dy
      while columns[cx] and columns[cx][cy] == side do
        table.insert(cells, { x = cx, y = cy })
        cx, cy = cx + dx, cy + dy
      end
    end
    if #cells >= 4 then return cells end
  end
  return nil
end

---How much a bot likes a column: it wins, blocks, gives nothing away, and keeps to the middle.
---@param columns integer[][]
---@param x integer
---@param side integer
---@return integer
local function worth(columns, x, side)
  local y = #columns[x] + 1
  if line_through(columns, x, y, side) then return 300 end
  if line_through(columns, x, y, 3 - side) then return 200 end
  if y < HEIGHT and line_through(columns, x, y + 1, 3 - side) then return -100 end
  return -math.abs(x - 4)
end

local function begin_turn(state, room, side)
  local ms = room.options.seconds * 1000
  state.side, state.deadline = side, room.now + ms
  room.timer("turn", ms)
end

---@type parlor.Game
return {
  title = "Connect Four",
  players = { min = 2, max = 2 },
  options = { seconds = { default = 60, min = 5, max = 600, label = "Seconds a move" } },

  start = function(room)
    local state = { columns = {}, discs = 0, sides = { room.players[1].id, room.players[2].id } }
    for x = 1, WIDTH do state.columns[x] = {} end
    begin_turn(state, room, room.random(2))
    return state
  end,

  commands = {
    drop = function(state, room, player, message)
      local x = message.column
      if player ~= state.sides[state.side] then return "not_your_turn" end
      if math.type(x) ~= "integer" or not state.columns[x] then return "bad_column" end
      local y = #state.columns[x] + 1
      if y > HEIGHT then return "column_full" end

      state.columns[x][y] = state.side
      state.discs, state.last = state.discs + 1, { x = x, y = y }
      state.line = line_through(state.columns, x, y, state.side)
      if state.line then
        room.finish({ winner = player, reason = "four" })
      elseif state.discs == WIDTH * HEIGHT then
        room.finish({ reason = "full" })
      else
        begin_turn(state, room, 3 - state.side)
      end
    end,
  },

  timers = {
    turn = function(state, room)
      room.finish({ winner = state.sides[3 - state.side], reason = "time" })
    end,
  },

  view = function(state)
    return {
      columns = state.columns,
      sides = state.sides,
      turn = state.sides[state.side],
      deadline = state.deadline,
      last = state.last,
      line = state.line,
    }
  end,

  bot = function(state, room, player)
    if player ~= state.sides[state.side] then return nil end
    local best, best_worth = nil, -math.huge
    for x = 1, WIDTH do
      if #state.columns[x] < HEIGHT then
        local value = worth(state.columns, x, state.side) + room.random(3)
        if value > best_worth then best, best_worth = x, value end
      end
    end
    return { t = "drop", column = best }
  end,
}
