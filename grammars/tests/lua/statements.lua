;; a, b.c, d[1] = 1, 2
local e
local f <const>, g <close> = true, false
do ::top:: goto top end
while a do break end
repeat local done = f() until done
if a then end
if a then return elseif b then return 1, 2; else c() end
for i = 1, 2 do end
for i = 1, 2, 3 do end
for k, v in next, t do end
function h() end
function a.b.c(x, y) end
function a:m(x, ...) end
local function n(...) return ... end
