#!lua flags=allow-oom
-- The changes that parlorctl makes without a node; repair.h says what each one promises.
-- The first line lets it run while Redis is full. No request touches two hash slots.

local op = ARGV[1]

if op == 'list' then
  local key, code, life = KEYS[1], ARGV[2], tonumber(ARGV[3])
  redis.call('SADD', key, code)
  return redis.call('PEXPIRE', key, math.max(redis.call('PTTL', key), life))
end

local lease_key, log_key, faults_key = unpack(KEYS)

-- Either key may be of the wrong type, which is one reason to close a room.
local lease = redis.pcall('GET', lease_key)
if type(lease) ~= 'string' then lease = '' end

if op == 'restore' then
  local epoch, revision, rest = lease:match('^aside (%d+) (%d+) %d+ (.+)$')
  if not epoch or lease ~= ARGV[2] then return 0 end
  redis.call('SET', lease_key, table.concat({ '-', epoch, revision, 0, rest }, ' '), 'KEEPTTL')
  redis.call('DEL', faults_key)
  return 1
end

assert(op == 'close')
if lease:match('^closed ') or redis.call('EXISTS', lease_key, log_key) == 0 then return false end

local last = redis.pcall('XREVRANGE', log_key, '+', '-', 'COUNT', 1)[1]
local logged = last and tonumber(last[1]:match('^%d+')) or 0
local leased = tonumber(lease:match('^%S+ (%d+)')) or 0
local time = redis.call('TIME')
local epoch = math.max(time[1] * 1000 + math.floor(time[2] / 1000), logged + 1, leased + 1)
-- What the keys have left covers the game's longest wait, which only a node knows.
local life = tonumber(ARGV[2]) + math.max(redis.call('PTTL', lease_key), redis.call('PTTL', log_key), 0)
redis.call('DEL', log_key, faults_key)
redis.call('SET', lease_key, ('closed %d '):format(epoch), 'PX', ('%d'):format(life))
return lease
