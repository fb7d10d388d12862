-- A ball on 50 ticks a second, for four seconds. `love . blend` draws it between ticks.
local TICK, SPEED = 0.02, 150
local previous, latest, accumulator, blends = 0, 0, 0, false
local now = 0

function love.load(arguments)
    blends = arguments[1] == "blend"
    print("now_ms,x")
end

function love.update(dt)
    now = now + 1000 * dt
    accumulator = accumulator + math.min(dt, 0.25)
    while accumulator >= TICK do
        previous, latest = latest, latest + SPEED * TICK
        accumulator = accumulator - TICK
    end
    if now > 4000 then love.event.quit() end
end

function love.draw()
    local x = blends and previous + (latest - previous) * accumulator / TICK or latest
    print(now, x)
    love.graphics.circle("fill", x, 100, 10)
end
