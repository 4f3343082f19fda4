-- A quiz for phones and a shared screen. Everyone answers at once, in secret.

local questions = require("questions")

local POINTS, STREAK_BONUS, REVEAL_MS = 100, 20, 5000

---The numbers from 1 to `n`, in a random order.
---@param room parlor.Room
---@param n integer
---@return integer[]
local function shuffled(room, n)
  local list = {}
  for i = 1, n do table.insert(list, room.random(i), i) end
  return list
end

local function ask(state, room)
  local question, ms = questions[table.remove(state.deck)], room.options.seconds * 1000
  state.round, state.question, state.choices = state.round + 1, question[1], {}
  for place, answer in ipairs(shuffled(room, 4)) do
    state.choices[place] = question[answer + 1]
    if answer == 1 then state.right = place end
  end
  state.picks, state.reveal, state.deadline = {}, nil, room.now + ms
  room.collect(ms)
end

---The one player with the most points, or nil for a tie.
---@param scores table<parlor.Id, integer>
---@return parlor.Id?
local function leader(scores)
  local best, most = nil, -1
  for id, score in pairs(scores) do
    if score == most then best = nil end
    if score > most then best, most = id, score end
  end
  return best
end

local function seat(state, _, player)
  state.scores[player], state.streaks[player] = 0, 0
end

---@type parlor.Game
return {
  title = "Quiz Night",
  players = { min = 3, max = 30 },
  quick_match = false,
  options = {
    rounds = { default = 8, min = 1, max = #questions, label = "Questions" },
    seconds = { default = 20, min = 5, max = 120, label = "Seconds to answer" },
  },

  start = function(room)
    local state = { round = 0, scores = parlor.map(), streaks = {} }
    state.deck = shuffled(room, #questions)
    for _, player in ipairs(room.players) do seat(state, room, player.id) end
    ask(state, room)
    return state
  end,

  moves = {
    answer = function(state, _, player, message)
      local choice = message.choice
      if math.type(choice) ~= "integer" or not state.choices[choice] then return "bad_choice" end
      state.picks[player] = choice
    end,
  },

  collected = function(state, room, moves)
    local reveal = { right = state.right, picks = parlor.map(), gains = parlor.map() }
    for id, streak in pairs(state.streaks) do
      local choice = moves[id] and moves[id].choice
      local right = choice == state.right
      reveal.picks[id], reveal.gains[id] = choice, right and POINTS + STREAK_BONUS * streak or 0
      state.streaks[id] = right and streak + 1 or 0
      state.scores[id] = state.scores[id] + reveal.gains[id]
    end
    state.reveal = reveal
    if state.round < room.options.rounds then
      room.timer("next", REVEAL_MS)
    else
      room.finish({ winner = leader(state.scores) })
    end
  end,

  timers = { next = ask },

  -- A latecomer plays from the next question.
  joined = seat,

  left = function(state, _, player)
    state.scores[player], state.streaks[player] = nil, nil
  end,

  -- The right answer and other people's picks stay out of the view until the reveal.
  view = function(state, player)
    return {
      round = state.round,
      question = state.question,
      choices = state.choices,
      deadline = state.deadline,
      pick = state.picks[player],
      reveal = state.reveal,
      scores = state.scores,
    }
  end,
}
