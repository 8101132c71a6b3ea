-- A stack, and a calculator that uses it.
local Stack = {}
Stack.__index = Stack

function Stack.new()
  return setmetatable({ size = 0 }, Stack)
end

function Stack:push(value)
  self.size = self.size + 1
  self[self.size] = value
end

function Stack:pop()
  assert(self.size > 0, "the stack is empty")
  self.size = self.size - 1
  return table.remove(self)
end

local operators <const> = {
  ["+"] = function(a, b) return a + b end,
  ["*"] = function(a, b) return a * b end,
}

local stack = Stack.new()
for word in ("2 3 4 * +"):gmatch "%S+" do
  if operators[word] then
    stack:push(operators[word](stack:pop(), stack:pop()))
  else
    stack:push(tonumber(word))
  end
end
print("result: " .. stack:pop())
