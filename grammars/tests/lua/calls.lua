f() f "a" f [[b]] f { 1, }
a.b:c(1, 2):d "e" [1].f = function() end;
(f)(g)
-- This is one statement.
a = b
(c)()
t = { 1, a = 2; [b] = 3, c, {}; }
