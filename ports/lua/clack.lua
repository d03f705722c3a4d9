-- clack for Lua: 2D physics in pixels, with y down. docs/lua.md is the manual, and types.lua the reference.
--
-- A world, body, shape or joint is a table. Its array part is the binding's: the world's number, the handle and the
-- world. The rest is the game's own.

local core = clackCore or require("clack_core")
local getmetatable, select, type = getmetatable, select, type
local pack, unpack = string.pack, string.unpack

local clack = { warn = print }

local function class(name)
    local methods = { __name = name }
    methods.__index = methods
    return methods
end

local World, Body, Shape, Joint = class("world"), class("body"), class("shape"), class("joint")

---------------------------------------------------------------- Errors

local CAUSES = {
    [-1] = "a value has the wrong sign, or the geometry is not sound",
    [-2] = "a value is too large or too small",
    [-3] = "something that it names has been destroyed",
    [-4] = "it does not apply to this type of body, shape or joint",
    [-7] = "the world is full: make it with more `bodies`",
    [-8] = "the world is full: make it with more `moving`",
    [-9] = "the world is full: make it with more `shapes`",
    [-11] = "the world is full: make it with more `joints`",
    [-15] = "the save is cut short",
    [-16] = "this is no save, or it is damaged",
    [-17] = "the save is from a later release",
    [-101] = "the world has been destroyed",
    [-102] = "there is not enough memory",
    [-103] = "a polygon must be convex, with at most 8 corners",
}
local WANTED = { n = "a finite number", i = "a whole number", t = "true or false", y = "a string" }
local HANDLES = { b = "body", s = "shape", j = "joint" }

-- The call in progress, for its errors. Each public function sets it first.
local current = ""

-- Blames the first caller outside this file.
local function fail(cause, ...)
    local here = select(2, pcall(error, "", 2)):match("^(.*):%d+: $")
    local level = 2
    while here and select(2, pcall(error, "", level + 1)):match("^(.*):%d+: $") == here do
        level = level + 1
    end
    error(current .. ": " .. cause:format(...), level)
end

local function describe(value)
    return type(value) == "number" and tostring(value) or type(value) == "nil" and "nil" or "a " .. type(value)
end

local function causeOf(status)
    return CAUSES[status] or ("it was refused, with status " .. status)
end

-- `hidden` is how many arguments of the core's come before the game's first.
local function checked(hidden, ok, ...)
    if ok then return ... end
    local status, position, letter = ...
    if HANDLES[letter] then fail("the %s has been destroyed", HANDLES[letter]) end
    if letter then fail("argument %d should be %s", position - hidden, WANTED[letter]) end
    fail("%s", causeOf(status))
end

local function enter(name, self, wanted)
    current = name
    if getmetatable(self) ~= wanted then fail("call it on a %s, with a colon", wanted.__name) end
end

---------------------------------------------------------------- The core's calls

local CLASSES = { world = World, body = Body, shape = Shape, joint = Joint }
local CALLS = {}

for number = 1, math.maxinteger do
    local _, name = core(-number)
    if not name then break end
    CALLS[name] = number
    local owner, method = name:match("(%a+):(%a+)")
    local methods = CLASSES[owner]
    if methods == World then
        World[method] = function(self, ...)
            enter(name, self, World)
            return checked(0, core(number, self[1], ...))
        end
    elseif methods then
        methods[method] = function(self, ...)
            current = name
            if getmetatable(self) ~= methods then enter(name, self, methods) end
            return checked(1, core(number, self[1], self[2], ...))
        end
    end
end

local function call(name, self, ...)
    return checked(0, core(CALLS[name], self[1], ...))
end

local function method(methods, name, action)
    local label = methods.__name .. ":" .. name
    methods[name] = function(self, ...)
        enter(label, self, methods)
        return action(self, ...)
    end
end

---------------------------------------------------------------- Objects

local WORLD, OBJECTS, MOVED_AT, EVENT, WARNED = 3, 4, 5, 6, 7
local IS_LIVE = { [Body] = "isBody", [Shape] = "isShape", [Joint] = "isJoint" }

-- A slot keeps its table until it is used again, so an event can give the table of something just destroyed.
local function object(world, methods, handle)
    if handle == 0 then return nil end
    local slots, slot = world[OBJECTS][methods], (handle & 0xFFFF) + 1
    local known = slots[slot]
    if known and known[2] == handle then return known end
    local made = setmetatable({ world[1], handle, world }, methods)
    if call(IS_LIVE[methods], world, handle) then slots[slot] = made end
    return made
end

local function handleOf(world, name, value, methods)
    if getmetatable(value) ~= methods then
        fail("`%s` should be a %s, not %s", name, methods.__name, describe(value))
    end
    if value[WORLD] ~= world then fail("`%s` is in another world", name) end
    return value[2]
end

for methods, name in pairs(IS_LIVE) do
    method(methods, "isValid", function(self)
        local ok, isLive = core(CALLS[name], self[1], self[2])
        return ok and isLive
    end)
    method(methods, "world", function(self) return self[WORLD] end)
end

---------------------------------------------------------------- Definitions

local NONE = {}

-- Checks a definition, whose fields may be those of any of the lists. A misspelt one is an error.
local function definition(def, ...)
    if def == nil then return NONE end
    if type(def) ~= "table" then fail("the definition should be a table, not %s", describe(def)) end
    for key in pairs(def) do
        local known = false
        for i = 1, select("#", ...) do
            known = known or select(i, ...)[key] ~= nil
        end
        if not known then fail("there is no field `%s`", tostring(key)) end
    end
    return def
end

local function set(names)
    local members = {}
    for name in names:gmatch("%S+") do
        members[name] = true
    end
    return members
end

local function finite(name, value)
    if type(value) ~= "number" or value - value ~= 0 then
        fail("`%s` should be a finite number, not %s", name, describe(value))
    end
    return value
end

-- With no default, the field is needed.
local function number(def, name, default)
    local value = def[name]
    return finite(name, value == nil and default or value)
end

local function whole(name, value, low, high)
    local integer = type(value) == "number" and math.tointeger(value)
    if not integer or integer < low or integer > high then
        fail("`%s` should be a whole number from %d to %d, not %s", name, low, high, describe(value))
    end
    return integer --[[@as integer]]
end

local function integer(def, name, default, low, high)
    local value = def[name]
    return whole(name, value == nil and default or value, low, high)
end

local function tag(def)
    return integer(def, "tag", 0, -0x7FFFFFFF - 1, 0x7FFFFFFF)
end

-- The bits of the flags that a definition gives as `state`.
local function flags(def, bits, state)
    local sum = 0
    for name, bit in pairs(bits) do
        local value = def[name]
        if value ~= nil and type(value) ~= "boolean" then fail("`%s` should be true or false", name) end
        if value == state then sum = sum | bit end
    end
    return sum
end

local function choice(name, value, names)
    for i, each in ipairs(names) do
        if each == value then return i end
    end
    fail("`%s` should be one of: %s", name, table.concat(names, ", "))
end

local function list(def, name)
    if type(def[name]) ~= "table" then fail("`%s` should be a table, not %s", name, describe(def[name])) end
    return def[name]
end

local function flagSetter(methods, name, bits)
    method(methods, "setFlags", function(self, def)
        def = definition(def, bits)
        local on, off = flags(def, bits, true), flags(def, bits, false)
        call(name, self, self[2], on, true)
        call(name, self, self[2], off, false)
    end)
end

---------------------------------------------------------------- Geometry

local GEOMETRY_TYPES = { "circle", "box", "capsule", "segment", "polygon", "tilemap", "heightfield", "chain", "bitmap" }
local POLYGON, TILEMAP, CHAIN, BITMAP = 5, 6, 8, 9
local GEOMETRY = {
    circle = set("x y radius"),
    box = set("x y width height angle"),
    capsule = set("x1 y1 x2 y2 radius"),
    segment = set("x1 y1 x2 y2"),
}

-- Which geometry a table's fields describe.
local function formOf(def)
    if type(def) ~= "table" then fail("the geometry should be a table, not %s", describe(def)) end
    return def.x1 and (def.radius and "capsule" or "segment") or def.width and "box" or "circle"
end

-- As the core takes it: the type, two points, and a radius or an angle.
local function geometry(def, form)
    local kind = choice("form", form, GEOMETRY_TYPES)
    if form == "circle" or form == "box" then
        local x, y = number(def, "x", 0), number(def, "y", 0)
        if form == "circle" then return kind, x, y, x, y, number(def, "radius") end
        return kind, x, y, number(def, "width") / 2, number(def, "height") / 2, number(def, "angle", 0)
    end
    return kind, number(def, "x1"), number(def, "y1"), number(def, "x2"), number(def, "y2"),
        form == "capsule" and number(def, "radius") or 0
end

local function area(def)
    local form = formOf(def)
    return geometry(definition(def, GEOMETRY[form]), form)
end

local function packedPoints(def)
    local points, parts = list(def, "points"), {}
    if #points % 2 ~= 0 then fail("`points` should hold an x and a y for each point") end
    for i = 1, #points do
        parts[i] = pack("f", finite("points", points[i]))
    end
    return table.concat(parts)
end

---------------------------------------------------------------- Worlds

local WORLD_FIELDS = set("bodies moving shapes contacts joints events gravityX gravityY pixelsPerMeter")
local MOST_SLOTS = 32767
local LOSSES = {
    [1] = "it ran out of contacts, so bodies may overlap or stick: make the world with more `contacts`",
    [2] = "it lost events: read world:events() after each step, or make the world with more `events`",
    [4] = "a speed or a position was held at the edge of its range",
    [16] = "the time step was cut to 0.1 s",
}

local function worldOf(worldNumber)
    local world = setmetatable({ worldNumber, 0, false, { [Body] = {}, [Shape] = {}, [Joint] = {} }, 0, {}, 0 }, World)
    -- The collector does not see the world's block, so it is told to work for it.
    if collectgarbage("isrunning") then collectgarbage("step", call("stats", world) // 1024 + 1) end
    return world
end

function World:__gc()
    core(CALLS.free, self[1])
end

method(World, "destroy", World.__gc)

function clack.newWorld(def)
    current = "clack.newWorld"
    def = definition(def, WORLD_FIELDS)
    local bodies, scale = integer(def, "bodies", 64, 1, MOST_SLOTS), number(def, "pixelsPerMeter", 32)
    local function slots(name, default)
        return integer(def, name, math.min(default, MOST_SLOTS), 0, MOST_SLOTS)
    end
    return worldOf(call("newWorld", { 0 }, bodies, slots("moving", bodies), slots("shapes", 2 * bodies),
        slots("contacts", 4 * bodies + 16), slots("joints", bodies), slots("events", 2 * bodies + 16),
        number(def, "gravityX", 0), number(def, "gravityY", 10 * scale), scale))
end

function clack.load(save)
    current = "clack.load"
    if type(save) ~= "string" then fail("the save should be a string, not %s", describe(save)) end
    local ok, result = core(CALLS.load, 0, save)
    if not ok then return nil, "clack.load: " .. causeOf(result) end
    return worldOf(result)
end

method(World, "step", function(self, dt)
    local losses = call("step", self, dt)
    if losses & ~self[WARNED] == 0 then return end
    for bit, loss in pairs(LOSSES) do
        if losses & ~self[WARNED] & bit ~= 0 then clack.warn("world:step: " .. loss) end
    end
    self[WARNED] = self[WARNED] | losses
end)

method(World, "stats", function(self)
    local s = {}
    s.bytes, s.awake, s.bodies, s.moving, s.shapes, s.contacts, s.joints, s.events = call("stats", self)
    return s
end)

local MOVED = CALLS.moved

local function nextMoved(world)
    local ok, at, handle, x, y, angle = core(MOVED, world[1], world[MOVED_AT])
    if not ok or not at then return nil end
    world[MOVED_AT] = at
    return object(world, Body, handle), x, y, angle
end

method(World, "moved", function(self)
    call("listMoved", self)
    self[MOVED_AT] = 0
    return nextMoved, self
end)

local function walker(methods, name)
    local function advance(world, last)
        return object(world, methods, call(name, world, last and last[2] or 0))
    end
    return function(self) return advance, self end
end

method(World, "bodies", walker(Body, "nextBody"))
method(World, "shapes", walker(Shape, "nextShape"))
method(World, "joints", walker(Joint, "nextJoint"))

local EVENT_TYPES =
    { "begin", "end", "hit", "sensorBegin", "sensorEnd", "sleep", "wake", "shapeGone", "jointGone", "jointBroke" }

local function nextEvent(world)
    current = "world:events"
    local e = world[EVENT]
    local kind, shapeA, shapeB, bodyA, bodyB, joint
    kind, shapeA, shapeB, bodyA, bodyB, joint, e.cell, e.x, e.y, e.normalX, e.normalY, e.speed, e.impulse =
        call("event", world)
    if not kind then return nil end
    e.type, e.joint = EVENT_TYPES[kind], object(world, Joint, joint)
    e.shapeA, e.shapeB = object(world, Shape, shapeA), object(world, Shape, shapeB)
    e.bodyA, e.bodyB = object(world, Body, bodyA), object(world, Body, bodyB)
    return e
end

method(World, "events", function(self) return nextEvent, self end)

method(World, "lines", function(self, ...)
    local ends, at = call("lines", self, ...), 1
    return function()
        if at > #ends then return nil end
        local x1, y1, x2, y2 = unpack("ffff", ends, at)
        at = at + 16
        return x1, y1, x2, y2
    end
end)

---------------------------------------------------------------- Queries

local FILTER = set("category ignores group")
local QUERY_FLAGS = { sensors = 1, skipOneWay = 2 }
local SKIP = set("skip")

local function filter(def)
    return integer(def, "category", 0, 0, 0xFFFF), integer(def, "ignores", 0, 0, 0xFFFF),
        integer(def, "group", 0, -0x8000, 0x7FFF)
end

local function query(name, world, def, ...)
    def = definition(def, FILTER, QUERY_FLAGS, SKIP)
    local category, ignores, group = filter(def)
    local skip = def.skip and handleOf(world, "skip", def.skip, Body) or 0
    return checked(5, core(CALLS[name], world[1], category, ignores, group, flags(def, QUERY_FLAGS, true), skip, ...))
end

local function hits(world, bytes)
    local found = {}
    for at = 1, #bytes, 32 do
        local hit = {}
        local handle
        handle, hit.cell, hit.x, hit.y, hit.normalX, hit.normalY, hit.fraction, hit.distance =
            unpack("i4i4ffffff", bytes, at)
        hit.shape, hit.body = object(world, Shape, handle), object(world, Body, call("bodyOf", world, handle))
        found[#found + 1] = hit
    end
    return found
end

local function overlaps(world, bytes)
    local found = {}
    for at = 1, #bytes, 16 do
        local shape, body, _, cell = unpack("i4i4i4i4", bytes, at)
        found[#found + 1] = { shape = object(world, Shape, shape), body = object(world, Body, body), cell = cell }
    end
    return found
end

method(World, "ray", function(self, x1, y1, x2, y2, def)
    return hits(self, query("ray", self, def, x1, y1, x2, y2))[1]
end)
method(World, "rayAll", function(self, x1, y1, x2, y2, def)
    return hits(self, query("rayAll", self, def, x1, y1, x2, y2))
end)
method(World, "cast", function(self, form, dx, dy, def)
    return hits(self, query("cast", self, def, finite("dx", dx), finite("dy", dy), area(form)))[1]
end)
method(World, "nearest", function(self, x, y, reach, def)
    return hits(self, query("nearest", self, def, x, y, reach))[1]
end)
method(World, "overlap", function(self, form, def)
    return overlaps(self, query("overlap", self, def, area(form)))
end)
method(World, "overlapPoint", function(self, x, y, def)
    return overlaps(self, query("overlapPoint", self, def, x, y))
end)
method(World, "explode", function(self, x, y, radius, falloff, impulse, def)
    query("explode", self, def, x, y, radius, falloff, impulse)
end)

---------------------------------------------------------------- Bodies

local BODY_TYPES = { "static", "kinematic", "dynamic" }
local BODY_FIELDS = set("type x y angle vx vy spin linearDamping angularDamping mass gravityScale topSpeed tag")
local BODY_FLAGS = { fixedRotation = 1, bullet = 2, noSleep = 4, sleepEvents = 8, dropThrough = 16 }
local START_FLAGS = { disabled = 32, asleep = 64 }

method(World, "addBody", function(self, def)
    def = definition(def, BODY_FIELDS, BODY_FLAGS, START_FLAGS)
    return object(self, Body, call("newBody", self, choice("type", def.type or "dynamic", BODY_TYPES) - 1,
        flags(def, BODY_FLAGS, true) | flags(def, START_FLAGS, true), number(def, "x", 0), number(def, "y", 0),
        number(def, "angle", 0), number(def, "vx", 0), number(def, "vy", 0), number(def, "spin", 0),
        number(def, "linearDamping", 0), number(def, "angularDamping", 0), number(def, "mass", 0),
        number(def, "gravityScale", 1), number(def, "topSpeed", 0), tag(def)))
end)

method(Body, "type", function(self) return BODY_TYPES[call("bodyType", self, self[2]) + 1] end)
method(Body, "setType", function(self, name)
    call("setBodyType", self, self[2], choice("type", name, BODY_TYPES) - 1)
end)
flagSetter(Body, "setBodyFlags", BODY_FLAGS)

-- It reads one ahead, so that the shape in hand may be destroyed.
method(Body, "shapes", function(self)
    local handle = call("nextShapeOf", self, self[2], 0)
    return function()
        local shape = object(self[WORLD], Shape, handle)
        if shape then handle = call("nextShapeOf", self, self[2], handle) end
        return shape
    end
end)

---------------------------------------------------------------- Shapes

local MATERIAL = set("friction restitution rollingResistance surfaceSpeed kick")
local SHAPE_FIELDS = set("density tag")
local TILE_FLAGS = { sensor = 1, oneWay = 4 }
local SHAPE_FLAGS =
    { sensor = 1, massless = 2, oneWay = 4, contactEvents = 8, hitEvents = 16, goneEvent = 32, seesSensors = 128 }

local function material(def)
    return number(def, "friction", 0.6), number(def, "restitution", 0), number(def, "rollingResistance", 0),
        number(def, "surfaceSpeed", 0), number(def, "kick", 0)
end

-- `describeForm` gives the core's last arguments from the definition.
local function shapeAdder(name, coreName, fields, describeForm)
    method(Body, name, function(self, def)
        def = definition(def, fields, MATERIAL, FILTER, SHAPE_FIELDS, SHAPE_FLAGS)
        local friction, restitution, rolling, speed, kick = material(def)
        local category, ignores, group = filter(def)
        return object(self[WORLD], Shape, call(coreName, self, self[2], friction, restitution, rolling, speed, kick,
            number(def, "density", 1), category, ignores, group, flags(def, SHAPE_FLAGS, true), tag(def),
            describeForm(def)))
    end)
end

for form, fields in pairs(GEOMETRY) do
    shapeAdder("add" .. form:gsub("^.", string.upper), "newShape", fields, function(def) return geometry(def, form) end)
end

shapeAdder("addPolygon", "newBorrower", set("points"), function(def) return POLYGON, packedPoints(def) end)

-- With y down, a chain that runs to the right is free above only if it is flipped.
local CHAIN_FLAGS, CHAIN_FLIP = { loop = 1, twoSided = 4 }, 2

shapeAdder("addChain", "newBorrower", set("points loop twoSided"), function(def)
    return CHAIN, pack("i4", flags(def, CHAIN_FLAGS, true) | (def.twoSided and 0 or CHAIN_FLIP)) .. packedPoints(def)
end)

local SLOPE = set("left right")

local function packedTile(tile)
    if not tile then return pack("i4i4i4fffffff", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0) end
    tile = definition(tile, SLOPE, MATERIAL, TILE_FLAGS)
    local hasMaterial = 0
    for name in pairs(MATERIAL) do
        if tile[name] then hasMaterial = 1 end
    end
    return pack("i4i4i4fffffff", (tile.left or tile.right) and 2 or 1, flags(tile, TILE_FLAGS, true), hasMaterial,
        number(tile, "left", 0), number(tile, "right", 0), material(tile))
end

shapeAdder("addTilemap", "newBorrower", set("cells columns tileWidth tileHeight tiles x y"), function(def)
    local cells, columns, width = list(def, "cells"), integer(def, "columns", nil, 1, 0xFFFF), number(def, "tileWidth")
    if #cells == 0 or #cells % columns ~= 0 then fail("`cells` should hold whole rows of %d", columns) end
    local tiles, packedCells, packedTiles, last = def.tiles and list(def, "tiles"), {}, {}, 0
    for i = 1, #cells do
        local id = whole("cells", cells[i], 0, 0xFFFE)
        packedCells[i], last = pack("I2", id), math.max(last, id)
    end
    for id in pairs(tiles or NONE) do
        last = math.max(last, whole("tiles", id, 1, 0xFFFE))
    end
    -- With no `tiles`, every id that setTile may be given should be solid too.
    for id = 0, tiles and last or math.max(last, 255) do
        packedTiles[id + 1] = packedTile(id > 0 and (not tiles and NONE or tiles[id]))
    end
    return TILEMAP, pack("i4i4i4ffff", columns, #cells // columns, #packedTiles, number(def, "x", 0),
        number(def, "y", 0), width, number(def, "tileHeight", width))
        .. table.concat(packedTiles) .. table.concat(packedCells)
end)

shapeAdder("addBitmap", "newBorrower", set("width height bits pixelSize x y"), function(def)
    local width, height = integer(def, "width", nil, 1, 16384), integer(def, "height", nil, 1, 16384)
    local size = (width + 7) // 8 * height
    local bits = def.bits or string.rep("\0", size)
    if type(bits) ~= "string" or #bits ~= size then fail("`bits` should be a string of %d bytes", size) end
    return BITMAP,
        pack("i4i4fff", width, height, number(def, "x", 0), number(def, "y", 0), number(def, "pixelSize", 1)) .. bits
end)

method(Shape, "carve", function(self, form) call("paint", self, self[2], false, area(form)) end)
method(Shape, "fill", function(self, form) call("paint", self, self[2], true, area(form)) end)

method(Shape, "body", function(self) return object(self[WORLD], Body, call("bodyOf", self, self[2])) end)
method(Shape, "setMaterial", function(self, def)
    call("setMaterial", self, self[2], material(definition(def, MATERIAL)))
end)
method(Shape, "setFilter", function(self, def) call("setFilter", self, self[2], filter(definition(def, FILTER))) end)
flagSetter(Shape, "setShapeFlags", SHAPE_FLAGS)

method(Shape, "geometry", function(self)
    local kind, a, b, c, d, e, points = call("geometry", self, self[2])
    local form = GEOMETRY_TYPES[kind]
    if form == "circle" then return form, { x = a, y = b, radius = e } end
    if form == "box" then return form, { x = a, y = b, width = 2 * c, height = 2 * d, angle = e } end
    if GEOMETRY[form] then return form, { x1 = a, y1 = b, x2 = c, y2 = d, radius = form == "capsule" and e or nil } end
    if not points then return form, {} end
    local numbers = { unpack(string.rep("f", #points // 4), points) }
    numbers[#numbers] = nil -- where the unpacking ended
    return form, { points = numbers }
end)

---------------------------------------------------------------- Fields

local FIELD_TYPES = { "gravity", "radialGravity", "wind", "water" }
local FIELD_FIELDS = set("type gravityX gravityY pull surfaceRadius flowX flowY density drag")
local FIELD_FLAGS, FIELD_EVENTS, TAG = { replacesGravity = 16 }, { contactEvents = 8 }, set("tag")

local function field(def)
    return choice("type", def.type, FIELD_TYPES), flags(def, FIELD_FLAGS, true), number(def, "gravityX", 0),
        number(def, "gravityY", 0), number(def, "pull", 0), number(def, "surfaceRadius", 0), number(def, "flowX", 0),
        number(def, "flowY", 0), number(def, "density", 1), number(def, "drag", 0)
end

method(Body, "addField", function(self, def)
    local form = formOf(def)
    def = definition(def, GEOMETRY[form], FIELD_FIELDS, FIELD_FLAGS, FIELD_EVENTS, FILTER, TAG)
    local category, ignores, group = filter(def)
    local kind, a, b, c, d, e = geometry(def, form)
    return object(self[WORLD], Shape, call("newField", self, self[2], category, ignores, group,
        flags(def, FIELD_EVENTS, true), tag(def), kind, a, b, c, d, e, field(def)))
end)

method(Shape, "setField", function(self, def)
    call("setField", self, self[2], field(definition(def, FIELD_FIELDS, FIELD_FLAGS)))
end)

---------------------------------------------------------------- The mover

local MOVER_FIELDS, MOVER_FLAGS = set("maxSlope stepHeight snapDistance pushForce weight"), { topDown = 1 }

method(Shape, "setMover", function(self, def)
    def = definition(def, MOVER_FIELDS, MOVER_FLAGS)
    call("setMover", self, self[2], pack("fffffi4", number(def, "maxSlope", 0.9), number(def, "stepHeight", 0),
        number(def, "snapDistance", 4), number(def, "pushForce", 0), number(def, "weight", 0),
        flags(def, MOVER_FLAGS, true)))
end)

local function touched(world, handle, ...)
    if handle == 0 then return nil end
    return object(world, Shape, handle), ...
end

for i, name in ipairs({ "ground", "wall", "ceiling", "crusher" }) do
    method(Shape, name, function(self) return touched(self[WORLD], call("moverTouch", self, self[2], i - 1)) end)
end

---------------------------------------------------------------- Joints

local JOINT_TYPES = { "revolute", "prismatic", "wheel", "distance", "rope", "weld", "mouse", "motor", "pulley", "gear",
    "ratchet", "noCollide" }
local JOINT_FIELDS = set([[type a b x y x2 y2 axisX axisY lower upper speed maxForce maxTorque hertz dampingRatio
    groundX groundY groundX2 groundY2 ratio tooth breakForce breakTorque tag]])
local JOINT_FLAGS = { collide = 1, limit = 2, motor = 4, stretch = 16 }
local HAS_TWO_ENDS, HAS_LIMIT = set("distance rope pulley"), set("revolute prismatic wheel distance")

-- To give a limit or a motor's strength is to switch it on, unless the definition says otherwise.
local function jointFlags(def)
    local implied = 0
    if HAS_LIMIT[def.type] and (def.lower or def.upper) then implied = JOINT_FLAGS.limit end
    if HAS_LIMIT[def.type] and (def.speed or def.maxForce or def.maxTorque) then
        implied = implied | JOINT_FLAGS.motor
    end
    return (implied | flags(def, JOINT_FLAGS, true)) & ~flags(def, JOINT_FLAGS, false)
end

method(World, "addJoint", function(self, def)
    def = definition(def, JOINT_FIELDS, JOINT_FLAGS)
    local kind = choice("type", def.type, JOINT_TYPES)
    local a, b = handleOf(self, "a", def.a, Body), handleOf(self, "b", def.b, Body)
    local x2, y2 = call("body:position", self, b)
    local x, y = call("body:position", self, HAS_TWO_ENDS[def.type] and a or b)
    if def.speed and not (def.maxForce or def.maxTorque) then fail("a motor needs `maxForce` or `maxTorque`") end
    return object(self, Joint, call("newJoint", self, a, b, kind, jointFlags(def), number(def, "x", x),
        number(def, "y", y), number(def, "x2", x2), number(def, "y2", y2), number(def, "axisX", 0),
        number(def, "axisY", 0), number(def, "lower", 0), number(def, "upper", 0), number(def, "speed", 0),
        number(def, "maxForce", 0), number(def, "maxTorque", 0), number(def, "hertz", 0),
        number(def, "dampingRatio", 0), number(def, "groundX", 0), number(def, "groundY", 0),
        number(def, "groundX2", 0), number(def, "groundY2", 0), number(def, "ratio", 0), number(def, "tooth", 0),
        number(def, "breakForce", 0), number(def, "breakTorque", 0), tag(def)))
end)

method(Joint, "type", function(self) return JOINT_TYPES[call("jointType", self, self[2])] end)
method(Joint, "bodies", function(self)
    local a, b = call("bodiesOf", self, self[2])
    return object(self[WORLD], Body, a), object(self[WORLD], Body, b)
end)
flagSetter(Joint, "setJointFlags", JOINT_FLAGS)

if clackCore then _ENV.clack = clack end -- the Playdate's libraries are globals
return clack
