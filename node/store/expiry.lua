-- Looks at one persistent room. If it may expire, its lease has `0:expires` for ATTEMPTS, which
-- release 1.0.0 reads as 0. When it is first seen with no owner, that becomes `0:expires:TIME`.
-- Whoever next claims the room writes the lease afresh, without the time.
--
-- Answers 'kept', 'expired', 'missing', or the id of the node that the lease names. If that node
-- has no lease of its own, ask again with its id as `lost_node`.

local lease_key, log_key = KEYS[1], KEYS[2]
local limit_ms, lost_node = tonumber(ARGV[1]), ARGV[2]

if redis.call('EXISTS', log_key) == 0 then return 'missing' end
local lease = redis.call('GET', lease_key) or ''
local holder, since_ms = lease:match('^(%S+) %d+ %d+ 0:expires:?(%d*) ')
if not holder or holder == 'aside' then return 'kept' end
if holder ~= '-' and holder ~= lost_node then return holder end

local time = redis.call('TIME')
local now_ms = time[1] * 1000 + math.floor(time[2] / 1000)
if since_ms == '' then
  local stamped = lease:gsub(':expires', (':expires:%d'):format(now_ms), 1)
  redis.call('SET', lease_key, stamped, 'KEEPTTL')
elseif now_ms - tonumber(since_ms) >= limit_ms then
  redis.call('DEL', lease_key, log_key)
  return 'expired'
end
return 'kept'
