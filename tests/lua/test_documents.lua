-- The annotations, the manual and the template, against the binding.
local t = ...
local clack, test = t.clack, t.test

test("types.lua has each method, and no other", function()
    local world, ground, floor = t.floored()
    local joint = world:addJoint({ type = "weld", a = ground, b = t.crate(world, 0, 0) })
    local declared = dofile("ports/lua/types.lua")
    for _, thing in ipairs({ world, ground, floor, joint }) do
        local real = getmetatable(thing)
        local annotated = declared.classes_[real.__name]
        for name in pairs(real) do
            assert(annotated[name] or name:find("^__"), name .. " is not annotated")
        end
        for name in pairs(annotated) do
            assert(real[name], name .. " does not exist")
        end
    end
end)

-- It needs io to read the page.
test("the manual's code runs", function()
    if not io then return end
    local page <close> = assert(io.open("docs/lua.md"))
    local code = {}
    for snippet in page:read("a"):gmatch("```lua\n(.-)```") do
        code[#code + 1] = snippet
    end
    assert(#code > 3)
    local given = { import = type, clack = clack, print = type }
    assert(load(table.concat(code), "docs/lua.md", "t", setmetatable(given, { __index = _G })))()
end)

test("the template's crane puts its crate on the barge", function()
    local drawn, held, crank, pressed = {}, nil, 0, false
    local graphics = setmetatable({ drawText = function(text) drawn[text] = true end }, { __index = function()
        return function() end
    end })
    local playdate = {
        graphics = graphics, kButtonLeft = "left", kButtonRight = "right", kButtonA = "a",
        buttonIsPressed = function(button) return button == held end,
        buttonJustPressed = function() return pressed end,
        getCrankChange = function() return crank end,
    }
    local given = setmetatable({ import = type, clack = clack, playdate = playdate }, { __index = _G })
    assert(loadfile("ports/lua/template/Source/main.lua", "t", given))()
    local function play(frames, button, degrees, press)
        for frame = 1, frames do
            held, crank, pressed = button, degrees, press and frame == 1
            playdate.update()
        end
    end
    play(75, nil, 12)
    play(70, nil, -12, true)
    play(120, "right", 0)
    play(150, nil, 0)
    assert(not drawn["On the barge: 1"])
    play(60, nil, 12)
    play(90, nil, 0, true)
    assert(drawn["On the barge: 1"])
    t.equal(#t.warnings, 0)
end)
