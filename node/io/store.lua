#!lua
-- The store requests that must be atomic; node/host/store.h says what each one promises.
-- No request touches two hash slots. The first line makes Redis refuse the whole script while it
-- is read-only or full, rather than stop half way.

local op, node, epoch, index, text, terms, ttl, flag = unpack(ARGV)
local lease_key, log_key = KEYS[1], KEYS[2]

-- Most claims only learn the lease, so they return before the cost of defining all that follows.
if op == 'claim' then
  local lease = redis.pcall('GET', lease_key) or ''
  if type(lease) ~= 'string' then return { 'damaged' } end
  if lease ~= text then return { 'held', lease } end
end

local ops = {}

local function has_type(key, wanted)
  local actual = redis.call('TYPE', key).ok
  return actual == wanted or actual == 'none'
end

local function keys_are_sound()
  return has_type(lease_key, 'string') and has_type(log_key, 'stream')
end

-- The epoch of the log's last entry, or nil if there is no log.
local function log_epoch()
  local last = redis.call('XREVRANGE', log_key, '+', '-', 'COUNT', 1)[1]
  return last and tonumber(last[1]:match('^%d+'))
end

-- The lease's first word, its epoch (0 if there is no lease) and its turn.
local function read_lease()
  local lease = redis.call('GET', lease_key) or ''
  local holder, held, turn = lease:match('^(%S+) (%d+) ?(%d*)')
  return holder, tonumber(held) or 0, turn
end

-- Writes the lease, and gives both keys `life` milliseconds: 0 for ever, -1 for what the log has.
local function write_lease(holder, turn, life)
  redis.call('SET', lease_key, table.concat({ holder, epoch, turn, terms }, ' '))
  life = life < 0 and redis.call('PTTL', log_key) or life
  if life > 0 then
    redis.call('PEXPIRE', lease_key, life)
    redis.call('PEXPIRE', log_key, life)
  else
    redis.call('PERSIST', log_key)
  end
end

function ops.claim()
  if not has_type(log_key, 'stream') then return { 'damaged' } end
  local last = log_epoch()
  if not last and flag == '0' then return { 'missing' } end

  local time = redis.call('TIME')
  local held = tonumber(text:match('^%S+ (%d+)')) or 0
  epoch = ('%d'):format(math.max(time[1] * 1000 + math.floor(time[2] / 1000), (last or 0) + 1, held + 1))
  if not last then redis.call('DEL', log_key) end -- an emptied stream remembers its last id
  redis.call('XADD', log_key, epoch .. '-0', 'claim', node)
  local life = last and redis.call('PTTL', log_key) or 0
  write_lease(node, 0, life < 0 and 0 or math.max(life, tonumber(ttl)))
  return { 'ok', epoch, redis.call('XRANGE', log_key, '-', '+') }
end

-- Passes the lease from this node to `holder`.
local function rewrite_lease(holder)
  if not keys_are_sound() or redis.call('EXISTS', log_key) == 0 then return { 'fenced' } end
  local current, held, turn = read_lease()
  if current ~= node or held ~= tonumber(epoch) then return { 'fenced' } end
  write_lease(holder, turn, tonumber(ttl))
  return { 'ok' }
end

function ops.touch() return rewrite_lease(node) end
function ops.release() return rewrite_lease('-') end
function ops.aside() return rewrite_lease('aside') end

-- Whether this epoch may replace all that is stored.
local function may_overwrite()
  if not keys_are_sound() then return false end
  local holder, held = read_lease()
  local last, own = log_epoch(), tonumber(epoch)
  if held > own or (last or 0) > own or (held == own and holder == 'closed') then return false end
  return last ~= nil or flag == '1'
end

function ops.restore()
  if not may_overwrite() then return { 'fenced' } end
  local id = epoch .. '-' .. index
  redis.call('XADD', log_key, 'MINID', id, id, 's', text)
  write_lease(node, index, tonumber(ttl))
  return { 'ok' }
end

function ops.close()
  local tombstone = 'closed ' .. epoch .. ' ' .. text
  if redis.pcall('GET', lease_key) == tombstone then return { 'ok' } end
  if not may_overwrite() then return { 'fenced' } end
  redis.call('DEL', log_key, lease_key)
  if text ~= '' then redis.call('SET', lease_key, tombstone, 'PX', ttl) end
  return { 'ok' }
end

-- The rest have one key, and a room's code as their text.

function ops.enlist()
  local listed = redis.call('SISMEMBER', KEYS[1], text) == 1
  if not listed and redis.call('SCARD', KEYS[1]) >= tonumber(index) then return { 'held' } end
  redis.call('SADD', KEYS[1], text)
  return { 'ok' }
end

function ops.watch()
  if flag == '0' then
    redis.call('SREM', KEYS[1], text)
  else
    redis.call('SADD', KEYS[1], text)
    redis.call('PEXPIRE', KEYS[1], math.max(redis.call('PTTL', KEYS[1]), tonumber(ttl)))
  end
  return { 'ok' }
end

function ops.pair()
  local waiting = redis.call('GET', KEYS[1])
  if not waiting or waiting == text then
    redis.call('SET', KEYS[1], text, 'PX', ttl)
    return { 'ok' }
  end
  if flag == '1' then redis.call('DEL', KEYS[1]) end
  return { 'held', waiting }
end

return ops[op]()
