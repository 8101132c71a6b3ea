if a then
  b()
