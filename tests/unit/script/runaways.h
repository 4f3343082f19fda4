/* Lua that must be stopped, for the tests of budgets and for their benchmark. */
#pragma once

#define SPIN "function() while true do end end"
#define ENDLESS "setmetatable({}, { __len = function() return 1 << 30 end })"

static const struct runaway {
    const char *name, *code;
    const char *lacks; /* "time", "memory", "stack", or "" if that depends on the machine */
} runaways[] = {
    {"loop", "while true do end", "time"},
    {"tail calls", "local function f() return f() end f()", "time"},
    {"loop around pcall", "while true do pcall(" SPIN ") end", "time"},
    {"caught, then a return", "pcall(" SPIN ")", "time"},
    {"xpcall's handler", "while true do xpcall(" SPIN ", " SPIN ") end", "time"},
    {"handler of a plain error", "xpcall(error, " SPIN ")", "time"},
    {"coroutine", "while true do coroutine.resume(coroutine.create(" SPIN ")) end", "time"},
    {"tree of short coroutines",
     "local function f(n) if n > 0 then for i = 1, 9 do coroutine.wrap(f)(n - 1) end end end f(20)",
     "time"},
    {"__close", "local x <close> = setmetatable({}, { __close = " SPIN " }) while true do end",
     "time"},
    {"__close in a coroutine",
     "coroutine.wrap(function() local x <close> = setmetatable({}, { __close = " SPIN
     " }) while true do end end)()",
     "time"},
    {"coroutine.close",
     "local c = coroutine.create(function() local x <close> = setmetatable({}, { __close = " SPIN
     " }) coroutine.yield() end) coroutine.resume(c) coroutine.close(c)",
     "time"},
    {"many to close",
     "local c = setmetatable({}, { __close = " SPIN
     " }) local function f() local x <close> = c f() end f()",
     ""},
    {"__index", "local _ = setmetatable({}, { __index = " SPIN " }).x", "time"},
    {"string.find", "('a'):rep(40):find(('a*'):rep(20) .. 'b')", "time"},
    {"string.match", "('a'):rep(50000):match('.-.-.-b')", "time"},
    {"string.gmatch", "for _ in ('('):rep(500000):gmatch('%b()') do end", "time"},
    {"string.gsub", "('a'):rep(40):gsub(('a?'):rep(40) .. ('a'):rep(40) .. 'b', '')", "time"},
    {"string.gsub's result", "local s = ('a'):rep(100000) s:gsub('.', s)", ""},
    {"string.rep", "local _ = ('x'):rep(1 << 40)", "memory"},
    {"string.rep of nothing", "while true do local _ = (''):rep(1 << 62) end", "time"},
    {"string.pack", "string.pack('c2000000000', '')", "memory"},
    {"table.concat", "table.concat(setmetatable({}, { __index = type }), '', 1, 1 << 60)", ""},
    {"table.move", "table.move({}, 1, 1 << 60, 2)", "time"},
    {"table.insert", "table.insert(" ENDLESS ", 1, 0)", "time"},
    {"table.remove", "table.remove(" ENDLESS ", 1)", "time"},
    {"table.sort", "table.sort(" ENDLESS ", function() end)", "time"},
    {"table.sort with no Lua",
     "table.sort(setmetatable({}, { __len = function() return 1 << 30 end, __index = rawlen,"
     " __newindex = rawequal }))",
     "time"},
    {"table.unpack", "while true do table.unpack({}, 1, 200000) end", "time"},
    {"pairs", "local t = {} for i = 1, 30000 do t[-i] = i end while true do next(t, next(t)) end",
     "time"},
    {"long comparisons", "local a = ('\\0'):rep(1000000) local b = a .. 'x' while a < b do end",
     "time"},
    {"long concatenations", "local a = ('x'):rep(500000) while true do local _ = a .. a end",
     "time"},
    {"doubling string", "local s = 'x' while true do s = s .. s end", "memory"},
    {"growing table", "local t = {} for i = 1, 1 << 40 do t[i] = i end", ""},
    {"many strings", "local t, s = {}, ('x'):rep(50000) for i = 1, 1e9 do t[i] = s .. i end",
     "memory"},
    {"hog inside pcall",
     "local t, s = {}, ('x'):rep(50000) while true do pcall(function() t[#t + 1] = s .. #t end) "
     "end",
     "memory"},
    {"recursion", "local function f() return 1 + f() end f()", "stack"},
};
