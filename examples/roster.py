"""The cheapest roster for a week: two of five workers each day, and each on two or three days."""

import sudoku_dlx as sd

DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
# How much each worker minds each day.
COSTS = {
    1: [1, 1, 2, 2, 3, 9, 9],
    2: [4, 2, 1, 1, 2, 5, 8],
    3: [2, 5, 5, 1, 1, 3, 3],
    4: [3, 3, 3, 6, 6, 2, 4],
    5: [1, 2, 4, 4, 2, 7, 6],
}

# Nobody works on both days of the weekend.
shifts = [(day, worker) for worker in COSTS for day in DAYS]
[best] = sd.cheapest_covers(
    [(day, worker, ("weekend", worker))[: 3 if day in DAYS[5:] else 2] for day, worker in shifts],
    costs=[cost for costs in COSTS.values() for cost in costs],
    primary={**dict.fromkeys(DAYS, 2), **dict.fromkeys(COSTS, (2, 3))},
    secondary=[("weekend", worker) for worker in COSTS],
)
for day in DAYS:
    print(f"{day}: workers", [shifts[it][1] for it in best.options if shifts[it][0] == day])
print("cost", best.cost)
