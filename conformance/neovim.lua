-- What neovim-check does in the editor. Neovim's own client converts every position.

local PATIENCE = 20000

local function expect(what, found, wanted)
  assert(vim.deep_equal(found, wanted), what .. ": found " .. vim.inspect(found))
  io.stdout:write("ok  ", what, "\n")
end

local function diagnostics(count)
  local has_come = vim.wait(PATIENCE, function() return #vim.diagnostic.get(0) == count end, 10)
  assert(has_come, "waited for " .. count .. " diagnostics, but have " .. vim.inspect(vim.diagnostic.get(0)))
  return vim.diagnostic.get(0)
end

-- Asks about the place of the cursor.
local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, reply = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, PATIENCE)))
  return assert(reply.result, vim.inspect(reply))
end

local function each(list, member)
  return vim.tbl_map(function(it) return it[member] end, list)
end

local function open(file)
  vim.cmd("edit " .. file)
  local function is_ready()
    local _, client = next(vim.lsp.buf_get_clients(0))
    return client and client.initialized
  end
  assert(vim.wait(PATIENCE, is_ready, 10), "no server has started for " .. file)
end

local function language()
  open("collatz.obr")
  local line = "  (* 😀é *) n := first steps := 1;"
  vim.fn.setline(6, line)
  expect("an error after wide characters", diagnostics(1)[1].col, line:find("steps") - 1)

  vim.fn.cursor(6, 1)
  local range = vim.lsp.util.make_range_params(0, "utf-16").range
  local fix = ask("codeAction", { range = range, context = { diagnostics = {} } })[1]
  vim.lsp.util.apply_workspace_edit(fix.edit, "utf-16")
  diagnostics(0)
  expect("its quick fix", vim.fn.getline(6), "  (* 😀é *) n := first; steps := 1;")

  vim.fn.search("INTEGER")
  expect("completion", each(ask("completion"), "label"), { "INTEGER", "BOOLEAN" })
  expect("folding", each(ask("foldingRange"), "startLine"), { 7 })
  expect("semantic tokens", vim.list_slice(ask("semanticTokens/full").data, 1, 5), { 0, 0, 6, 0, 0 })
  local cursor = vim.lsp.util.make_position_params(0, "utf-16").position
  local around = ask("selectionRange", { positions = { cursor } })[1].parent.range
  expect("selection", { around.start.character, around["end"].character }, { 4, 22 })

  local grammar = vim.fn.readfile("oberon00.mox")
  vim.fn.writefile(vim.tbl_map(function(it) return (it:gsub('"CONST"', '"LET"')) end, grammar), "oberon00.mox")
  expect("a changed grammar is reloaded", diagnostics(1)[1].lnum, 2)
  vim.fn.writefile(grammar, "oberon00.mox")
  diagnostics(0)
  vim.cmd("write")
end

local function notation()
  open("oberon00.mox")
  vim.fn.search("constants:\\zsConstant")
  vim.lsp.util.jump_to_location(ask("definition")[1], "utf-16")
  expect("definition", vim.fn.getline("."):match("^%w+ ="), "Constant =")
  expect("references", #ask("references", { context = { includeDeclaration = true } }), 2)
  expect("outline", vim.tbl_contains(each(ask("documentSymbol"), "name"), "Statement"), true)
  vim.cmd([[%s/"DO" body:statements "END"/"DO" body:statements/]])
  assert(vim.wait(PATIENCE, function() return #vim.diagnostic.get(0) > 0 end, 10))
  expect("a conflict", vim.diagnostic.get(0)[1].code, "conflict")
end

local function restart()
  vim.lsp.stop_client(vim.lsp.get_active_clients(), true)
  assert(vim.wait(PATIENCE, function() return #vim.lsp.get_active_clients() == 0 end, 10))
  vim.cmd("bwipeout! collatz.obr")
  open("collatz.obr")
  expect("a server starts again", #ask("foldingRange"), 1)
end

local function name_of(location)
  return vim.fn.fnamemodify(vim.uri_to_fname(location.uri), ":t")
end

-- `Maths` is changed and never saved, so every answer about it must come from the buffer.
local function modules()
  open("Fractions.obr")
  vim.fn.search("Maths.\\zsGcd")
  expect("a definition on disk", ask("definition")[1].range.start, { line = 4, character = 10 })
  vim.fn.setline(17, "  top := Maths.gross; bottom := 18;")
  expect("a name that is not exported", diagnostics(1)[1].lnum, 16)

  open("Maths.obr")
  vim.fn.append(2, "  gross* = TRUE;")
  open("Fractions.obr")
  local function is_about_types() return vim.inspect(vim.diagnostic.get(0)):find("found a boolean") ~= nil end
  assert(vim.wait(PATIENCE, is_about_types, 10), vim.inspect(vim.diagnostic.get(0)))
  expect("a type error from the unsaved module", diagnostics(1)[1].lnum, 16)
  vim.api.nvim_buf_set_lines(vim.fn.bufnr("Maths.obr"), 2, 3, true, { "  (* 😀 *) gross* = dozen * dozen;" })
  diagnostics(0)

  vim.fn.cursor(17, 16)
  local found = ask("definition")[1]
  expect("a definition in it", { name_of(found), found.range.start }, { "Maths.obr", { line = 2, character = 11 } })
  expect("hover", ask("hover").contents.value, "`CONST gross: INTEGER = 144`")
  expect("completion", vim.tbl_contains(each(ask("completion"), "label"), "gross"), true)
  local mentions = vim.tbl_map(name_of, ask("references", { context = { includeDeclaration = true } }))
  table.sort(mentions)
  expect("references", mentions, { "Fractions.obr", "Maths.obr" })
  expect("outline", vim.tbl_contains(each(ask("documentSymbol"), "name"), "Fractions"), true)

  vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "many" }), "utf-16")
  local declaration = vim.fn.getbufline("Maths.obr", 3)[1]
  expect("rename", { vim.fn.getline(17), declaration },
    { "  top := Maths.many; bottom := 18;", "  (* 😀 *) many* = dozen * dozen;" })
  expect("nothing was saved", vim.fn.readfile("Maths.obr")[3], "VAR calls*: INTEGER;")
end

local CHECKS = { grammar = { language, notation, restart }, compiler = { modules } }
vim.o.hidden = true
local is_well, why = pcall(vim.tbl_map, function(check) check() end, CHECKS[vim.env.CHECKS])
if not is_well then
  io.stdout:write("MISS ", tostring(why), "\n")
end
vim.cmd(is_well and "qall!" or "cquit")
