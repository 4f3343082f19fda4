#!lua flags=allow-oom
-- Every change to the catalogue. catalogue.h describes the keys and the operations.

local revision_key, games_key, editions_key, readers_key = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local base = revision_key:sub(1, -#'revision' - 1)
local EARLIER_MAX, EDITIONS_MAX = 5, 2000

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local revision = tonumber(redis.call('GET', revision_key)) or 0
local games, editions, changed = {}, {}, false

local function each_field(key, visit)
  local fields = redis.call('HGETALL', key)
  for i = 1, #fields, 2 do visit(fields[i], fields[i + 1]) end
end

local function read_game(text)
  local stamp, current, rest = text:match('^1 (%d+) (%S+)(.*)')
  if not stamp then error({ err = 'ERR the catalogue of games is damaged, or of a later format' }) end
  local game = { stamp = tonumber(stamp), current = current ~= '-' and current, earlier = {} }
  for id, kept in rest:gmatch('(%x+):(%d+)') do
    if tonumber(kept) > now then table.insert(game.earlier, { id = id, kept = tonumber(kept) }) end
  end
  return game
end

-- Without a stamp, it is a new decision, which outranks all before it.
local function write_game(name, game)
  game.stamp = game.stamp or math.max(now, games[name] and games[name].stamp + 1 or 0)
  local words = { ('1 %d %s'):format(game.stamp, game.current or '-') }
  for _, old in ipairs(game.earlier) do table.insert(words, ('%s:%d'):format(old.id, old.kept)) end
  redis.call('HSET', games_key, name, table.concat(words, ' '))
  games[name], changed = game, true
end

local function write_edition(id)
  local edition = editions[id]
  redis.call('HSET', editions_key, id, ('%s %d %d'):format(edition.name, edition.needed, edition.staged))
end

-- Lists the edition, for `life` ms at least.
local function need(name, id, life)
  changed = changed or not editions[id]
  editions[id] = editions[id] or { name = name, needed = 0, staged = 0 }
  editions[id].needed = math.max(editions[id].needed, now + life)
  write_edition(id)
end

local function set_staged(id, staged)
  editions[id].staged, changed = staged, true
  write_edition(id)
end

local function is_stored(id)
  return redis.call('EXISTS', base .. 'bundle:' .. id, base .. 'about:' .. id) == 2
end

local function store(id, bundle, about)
  redis.call('SET', base .. 'bundle:' .. id, bundle)
  redis.call('SET', base .. 'about:' .. id, about)
  changed = true
end

-- Until when the games' entries keep each edition.
local function kept_editions()
  local kept = {}
  local function keep(name, id, till)
    if not editions[id] then need(name, id, 0) end
    kept[id] = till
  end
  for name, game in pairs(games) do
    for _, old in ipairs(game.earlier) do keep(name, old.id, old.kept) end
    if game.current then keep(name, game.current, math.huge) end
  end
  return kept
end

-- Gives each edition's keys the life that it is owed, and ends those that are owed none.
local function settle()
  local kept = kept_editions()
  for id, edition in pairs(editions) do
    if edition.staged ~= 0 and edition.staged <= now then set_staged(id, 0) end
    local life = math.max(kept[id] or 0, edition.needed, edition.staged) - now
    for _, key in ipairs({ base .. 'bundle:' .. id, base .. 'about:' .. id }) do
      if life == math.huge then
        redis.call('PERSIST', key)
      else
        redis.call('PEXPIRE', key, ('%d'):format(life))
      end
    end
    if life <= 0 then
      redis.call('HDEL', editions_key, id)
      editions[id], changed = nil, true
    end
  end
  if changed or (revision == 0 and next(games)) then
    revision = math.max(now, revision + 1)
    redis.call('SET', revision_key, ('%d'):format(revision))
  end
end

local function answer(result, detail)
  settle()
  return { result, revision, detail }
end

local ops = {}

function ops.stage(name, id, patience, about, bundle)
  local count = 0
  for _ in pairs(editions) do count = count + 1 end
  if not editions[id] and count >= EDITIONS_MAX then return answer('full') end
  store(id, bundle, about)
  need(name, id, 0)
  set_staged(id, now + patience)
  return answer('ok')
end

function ops.unstage(id)
  if editions[id] then set_staged(id, 0) end
  return answer('ok')
end

function ops.publish(name, id, life, keep)
  if not editions[id] or not is_stored(id) then return answer('lost') end
  set_staged(id, 0)
  local game, earlier = games[name] or { earlier = {} }, {}
  if game.current == id then return answer('same') end
  if game.current then
    need(name, game.current, life)
    earlier[1] = { id = game.current, kept = now + keep }
  end
  for _, old in ipairs(game.earlier) do
    if old.id ~= id and #earlier < EARLIER_MAX then table.insert(earlier, old) end
  end
  write_game(name, { current = id, earlier = earlier })
  return answer('ok')
end

function ops.rollback(name, life)
  local game = games[name]
  if not game or not game.current then return answer('unknown') end
  local old = game.earlier[1]
  if not old or not is_stored(old.id) then return answer('lost') end
  need(name, game.current, life)
  write_game(name, { current = old.id, earlier = { unpack(game.earlier, 2) } })
  return answer('ok', old.id)
end

function ops.remove(name, life)
  local game = games[name]
  if not game or not game.current then return answer('unknown') end
  need(name, game.current, life)
  write_game(name, { earlier = {} })
  return answer('ok')
end

function ops.keep(request)
  request = cjson.decode(request)
  for name, text in pairs(request.games) do
    local game = read_game(text)
    if game.stamp > (games[name] and games[name].stamp or 0) then write_game(name, game) end
  end
  for id, use in pairs(request.uses) do need(use.name, id, use.life) end
  settle()
  local lost = {}
  for id in pairs(editions) do
    if not is_stored(id) then table.insert(lost, id) end
  end
  return { 'ok', revision, lost }
end

function ops.restore(id, about, bundle)
  if editions[id] and not is_stored(id) then store(id, bundle, about) end
  return answer('ok')
end

function ops.list()
  local rows = {}
  for name, game in pairs(games) do
    if game.current then
      local earlier = {}
      for i, old in ipairs(game.earlier) do earlier[i] = old.id end
      local about = redis.call('GET', base .. 'about:' .. game.current)
      table.insert(rows, { name, game.current, about, game.stamp, earlier })
    end
  end
  table.sort(rows, function(a, b) return a[1] < b[1] end)
  return { 'ok', revision, rows }
end

function ops.await(wanted, id)
  local behind
  local failed = {}
  each_field(readers_key, function(node, text)
    local fresh, taken, failures = text:match('^(%d+) (%d+)(.*)')
    if tonumber(fresh) <= now then return end
    if tonumber(taken) < tonumber(wanted) then
      behind = node
    elseif failures:find(id, 1, true) then
      table.insert(failed, node)
    end
  end)
  return { behind and 'behind' or failed[1] and 'failed' or 'ok', revision, behind or failed[1] }
end

each_field(games_key, function(name, text) games[name] = read_game(text) end)
each_field(editions_key, function(id, text)
  local name, needed, staged = text:match('^(%S+) (%d+) (%d+)')
  editions[id] = { name = name, needed = tonumber(needed), staged = tonumber(staged) }
end)
return ops[ARGV[1]](unpack(ARGV, 2))
