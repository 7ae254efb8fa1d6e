func.func private @flat(!box.queue<8 of f64>)
func.func private @nested(!box.queue<2 of !box.queue<100 of i1>>)
