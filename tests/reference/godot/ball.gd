# A ball on 50 ticks a second, for four seconds. `--blend` draws it between ticks.
extends Node2D

const SPEED: float = 150.0
var previous: float = 0.0
var latest: float = 0.0

func _ready() -> void:
	print("now_ms,x")

func _physics_process(delta: float) -> void:
	previous = latest
	latest += SPEED * delta

func _process(_delta: float) -> void:
	var blends: bool = "--blend" in OS.get_cmdline_args()
	position.x = lerp(previous, latest, Engine.get_physics_interpolation_fraction() if blends else 1.0)
	print(OS.get_ticks_usec() / 1000.0, ",", position.x)
	if OS.get_ticks_msec() > 4000:
		get_tree().quit()

func _draw() -> void:
	draw_circle(Vector2(0, 100), 10, Color.white)
