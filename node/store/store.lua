#!lua
-- The store requests that must be atomic; store.h says what each one promises.
-- No request touches two hash slots. The first line makes Redis refuse the whole script while it
-- is read-only or full, rather than stop half way.

local op = ARGV[1]

local function clock_ms()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

if op == 'publish' then
  local feed, ids = unpack(KEYS)
  local id, json, keep_ms, remember_ms = ARGV[2], ARGV[3], tonumber(ARGV[4]), tonumber(ARGV[5])
  local now_ms = clock_ms()
  -- Eviction can take one key and leave the other. The latest ids are all that a node sends again.
  if redis.call('EXISTS', ids) == 0 then
    for _, entry in ipairs(redis.call('XREVRANGE', feed, '+', '-', 'COUNT', 4096)) do
      redis.call('ZADD', ids, now_ms + remember_ms, entry[2][1])
    end
  elseif keep_ms >= remember_ms and redis.call('EXISTS', feed) == 0 then
    redis.call('DEL', ids)
  end
  redis.call('ZREMRANGEBYSCORE', ids, '-inf', now_ms)
  if redis.call('ZADD', ids, 'GT', now_ms + remember_ms, id) == 1 then
    redis.call('XADD', feed, 'MINID', ('%d'):format(now_ms - keep_ms), '*', id, json, 'format', 1)
    redis.call('PEXPIRE', feed, keep_ms)
  end
  redis.call('PEXPIRE', ids, math.max(redis.call('PTTL', ids), remember_ms))
  return { 'ok' }
end

if #KEYS == 1 then
  local key, code, list_ops = KEYS[1], ARGV[2], {}

  function list_ops.add_up_to(limit)
    local listed = redis.call('SISMEMBER', key, code) == 1
    if not listed and redis.call('SCARD', key) >= tonumber(limit) then return { 'full' } end
    redis.call('SADD', key, code)
    return { 'ok' }
  end

  function list_ops.add_and_prolong(ttl)
    redis.call('SADD', key, code)
    redis.call('PEXPIRE', key, math.max(redis.call('PTTL', key), tonumber(ttl)))
    return { 'ok' }
  end

  -- A pool holds "CODE", or "CODE PLACES" while that room seeks more than one player.
  local function offer(room, places) return places > 1 and room .. ' ' .. places or room end

  function list_ops.pair(ttl, take, places)
    local held = redis.call('GET', key)
    local waiting, left = (held or ''):match('^(%S+) (%d+)$')
    waiting, left = waiting or held, tonumber(left) or 1
    if not waiting or waiting == code then
      redis.call('SET', key, offer(code, tonumber(places)), 'PX', ttl)
      return { 'ok' }
    end
    if take == '1' and left > 1 then
      redis.call('SET', key, offer(waiting, left - 1), 'KEEPTTL')
    elseif take == '1' then
      redis.call('DEL', key)
    end
    return { 'taken', waiting }
  end

  return list_ops[op](unpack(ARGV, 3))
end

if op == 'blame' then
  local faults_key, undecided_key, done_key = unpack(KEYS)
  local change, ttl, undecided_ms, repeat_ms = unpack(ARGV, 2)
  if not redis.call('SET', done_key, '', 'NX', 'PX', repeat_ms) then return { 'ok' } end
  local count = tonumber(redis.pcall('GET', faults_key)) or 0
  redis.call('SET', faults_key, math.max(count + change, 0), 'PX', ttl)
  redis.call('DEL', undecided_key)
  if undecided_ms ~= '0' then redis.call('SET', undecided_key, '', 'PX', undecided_ms) end
  return { 'ok' }
end

local lease_key, log_key, faults_key, undecided_key = unpack(KEYS)
local node = ARGV[2]

-- Most claims are for a new room, or only learn the lease. They return before the cost of defining
-- all that follows, though room_ops.claim would do the same for them.
if op == 'claim' then
  local expected, terms, ttl, may_create, with_log = unpack(ARGV, 3)
  local makes_room = expected == '' and may_create == '1' and tonumber(ttl) > 0
  if makes_room and redis.call('EXISTS', unpack(KEYS)) == 0 then
    local epoch = ('%d'):format(clock_ms())
    local fence = epoch .. '-0'
    redis.call('XADD', log_key, fence, 'claim', node)
    redis.call('PEXPIRE', log_key, ttl)
    redis.call('SET', lease_key, node .. ' ' .. epoch .. ' 0 ' .. terms, 'PX', ttl)
    return { 'ok', epoch, { with_log == '1' and { fence, { 'claim', node } } or nil }, 0 }
  end
  local lease = redis.pcall('GET', lease_key) or ''
  if type(lease) ~= 'string' then return { 'damaged' } end
  if lease ~= '' and lease ~= expected then return { 'taken', lease } end
end

local room_ops = {}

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

-- The lease's first word, its epoch (0 if there is no lease) and its revision.
local function read_lease()
  local lease = redis.call('GET', lease_key) or ''
  local holder, epoch, revision = lease:match('^(%S+) (%d+) ?(%d*)')
  return holder, tonumber(epoch) or 0, revision
end

-- Stands in for a lease that was evicted, since the room's owner may live. It names the last node
-- to have claimed or signed the log, or none if that was written by release 1.0.0.
local function lease_from_log(epoch)
  for _, entry in ipairs(redis.call('XREVRANGE', log_key, '+', '-')) do
    local field, value, _, signer = unpack(entry[2])
    local writer = field == 'claim' and value or signer
    if writer then return ('%s %d'):format(writer, epoch) end
  end
  return ('- %d'):format(epoch)
end

-- Writes the lease, and gives both keys `life` milliseconds: 0 for ever, -1 for what the log has.
local function write_lease(holder, epoch, revision, terms, life)
  redis.call('SET', lease_key, table.concat({ holder, epoch, revision, terms }, ' '))
  life = life < 0 and redis.call('PTTL', log_key) or life
  if life > 0 then
    redis.call('PEXPIRE', lease_key, life)
    redis.call('PEXPIRE', log_key, life)
  else
    redis.call('PERSIST', log_key)
  end
end

local function faults()
  return tonumber(redis.pcall('GET', faults_key)) or 0
end

function room_ops.claim(expected, terms, ttl, may_create, with_log, faults_max)
  if not has_type(log_key, 'stream') then return { 'damaged' } end
  local last = log_epoch()
  local lease = redis.call('GET', lease_key) or last and lease_from_log(last) or ''
  if lease ~= expected then return { 'taken', lease } end
  if faults() >= tonumber(faults_max) and redis.call('EXISTS', undecided_key) == 1 then
    return { 'undecided' }
  end
  if not last and may_create == '0' then return { 'missing' } end

  local _, leased = read_lease()
  local epoch = ('%d'):format(math.max(clock_ms(), (last or 0) + 1, leased + 1))
  if not last then redis.call('DEL', log_key) end -- an emptied stream remembers its last id
  redis.call('XADD', log_key, epoch .. '-0', 'claim', node) -- the fence
  local life = last and redis.call('PTTL', log_key) or 0
  write_lease(node, epoch, 0, terms, life < 0 and 0 or math.max(life, tonumber(ttl)))
  local log = with_log == '1' and redis.call('XRANGE', log_key, '-', '+') or {}
  return { 'ok', epoch, log, faults() }
end

-- Passes the lease from this node to `holder`.
local function pass_lease(holder, epoch, terms, ttl)
  if not keys_are_sound() or redis.call('EXISTS', log_key) == 0 then return { 'fenced' } end
  local current, leased, revision = read_lease()
  if current ~= node or leased ~= tonumber(epoch) then return { 'fenced' } end
  write_lease(holder, epoch, revision, terms, tonumber(ttl))
  return { 'ok' }
end

function room_ops.touch(...) return pass_lease(node, ...) end
function room_ops.release(epoch, terms, ttl, heir)
  return pass_lease(heir == '' and '-' or heir, epoch, terms, ttl)
end
function room_ops.set_aside(...) return pass_lease('aside', ...) end

-- Whether this epoch may replace all that is stored.
local function may_overwrite(epoch, may_create)
  if not keys_are_sound() then return false end
  local holder, leased = read_lease()
  local last, own = log_epoch(), tonumber(epoch)
  if leased > own or (last or 0) > own then return false end
  if leased == own and holder == 'closed' then return false end
  return last ~= nil or may_create == '1'
end

function room_ops.restore(epoch, terms, ttl, may_create, index, snapshot)
  if not may_overwrite(epoch, may_create) then return { 'fenced' } end
  local id = epoch .. '-' .. index
  redis.call('XADD', log_key, 'MINID', id, id, 's', snapshot, 'by', node)
  write_lease(node, epoch, index, terms, tonumber(ttl))
  return { 'ok' }
end

function room_ops.close(epoch, _, ttl, may_create, _, snapshot)
  local tombstone = 'closed ' .. epoch .. ' ' .. snapshot
  if redis.pcall('GET', lease_key) == tombstone then return { 'ok' } end
  if not may_overwrite(epoch, may_create) then return { 'fenced' } end
  redis.call('DEL', log_key, lease_key)
  if snapshot ~= '' then redis.call('SET', lease_key, tombstone, 'PX', ttl) end
  return { 'ok' }
end

return room_ops[op](unpack(ARGV, 3))
